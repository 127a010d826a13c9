# Completion of recount for bash, made from its declared operations.

_recount() {
    # What to offer for an option's value, a position, or * for the positions left. A slash stands for files.
    local -A table=(
@TABLE@
    )
    # COMP_WORDS is also split at = and :, so the line is split again. The last x keeps an empty word.
    local -a words
    read -a words <<<"${COMP_LINE:0:COMP_POINT}x"
    local current=${words[-1]%x} command=any position=0 valued= word offers
    for word in "${words[@]:1:${#words[@]}-2}"; do
        if [[ $valued ]]; then
            valued=
        elif [[ $word == -* ]]; then
            [[ ${table["$command $word"]+x}${table["any $word"]+x} ]] && valued=$word
        elif [[ $command == any ]]; then
            command=$word
        else
            position=$((position + 1))
        fi
    done
    if [[ ! $valued && $current == --*=* ]]; then
        valued=${current%%=*} current=${current#*=}
    fi

    if [[ $valued ]]; then
        offers=${table["$command $valued"]-${table["any $valued"]-}}
    elif [[ $current == -* ]]; then
        offers="${table["$command options"]-} ${table["any options"]}"
    elif [[ $command == any ]]; then
        offers=${table[commands]}
    else
        offers=${table["$command $position"]-${table["$command *"]-}}
    fi

    COMPREPLY=()
    if [[ $offers == / ]]; then
        compopt -o default
    elif [[ $current != *=* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
        if [[ ${COMPREPLY[0]-} == *= ]]; then
            compopt -o nospace
        fi
    fi
}

complete -F _recount recount
