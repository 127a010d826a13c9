#compdef recount
# Completion of recount for zsh, made from its declared operations.

local curcontext=$curcontext state state_descr line
local -A opt_args
local -a own options_of_all=(@OPTIONS@
)
local -a subcommands=(@COMMANDS@
)

_arguments -C $options_of_all '1:command:{_describe command subcommands}' '*::argument:->arguments' && return
[[ $state == arguments ]] || return 1

case $words[1] in
@CASES@
esac
_arguments $options_of_all $own
