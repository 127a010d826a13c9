"""Works out how large to throw a pot so that it is the right size once fired. Invented sample data."""

SHRINKAGE = {"buff stoneware": 0.12, "porcelain": 0.15}


def wet_size_mm(fired_size_mm: float, clay: str) -> float:
    """Shrinkage is a share of the wet size, so divide instead of adding a percentage."""
    return fired_size_mm / (1 - SHRINKAGE[clay])


def wet_volume_ml(fired_volume_ml: float, clay: str) -> float:
    """A pot shrinks in all three directions, so a mug loses about a third of its capacity."""
    return fired_volume_ml / (1 - SHRINKAGE[clay]) ** 3


if __name__ == "__main__":
    print(f"Throw a 300 ml mug to hold {wet_volume_ml(300, 'buff stoneware'):.0f} ml.")
