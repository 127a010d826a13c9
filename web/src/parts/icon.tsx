const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const paths = {
  mark: "M7 5v14M10.4 5v14M13.7 5v14M17 5v14M4 16.5l16-9",
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  entities: `${ring(12, 8, 4)}M4.5 20.5c1-7.5 14-7.5 15 0`,
  skills: `${ring(7, 8, 3.5)}${ring(18, 6.5, 2)}${ring(15, 17.5, 3)}M10.5 7.5l5.5-.7M9.3 10.8l3.7 4.4`,
  sources: "M3.5 5.5h6l2 2.5h9v11h-17z",
  review: `${ring(12, 12, 8.5)}M8 12.3l2.8 2.7 5.2-5.5`,
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4.5 15v5h15v-5",
  problem: `${ring(12, 12, 8.5)}M12 7.5v5.5M12 16.3v.2`,
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

export function IconButton({ name, label, onClick }: { name: IconName; label: string; onClick: () => void }) {
  return (
    <button type="button" class="square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
