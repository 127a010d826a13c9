# Completion of recount for fish, made from its declared operations.

# Whether the command, or else `any`, and the position of the word that is being typed match a pattern.
function __recount_at -a pattern
    set -l valued @VALUED@
    set -l scope any
    set -l position 0
    set -l is_value false
    for word in (commandline -opc)[2..]
        if $is_value
            set is_value false
        else if contains -- "$scope $word" $valued; or contains -- "any $word" $valued
            set is_value true
        else if string match -q -- '-*' $word
            continue
        else if test "$scope" = any
            set scope $word
        else
            set position (math $position + 1)
        end
    end
    string match -q -- $pattern "$scope $position"
end

complete -c recount -f
@RULES@
