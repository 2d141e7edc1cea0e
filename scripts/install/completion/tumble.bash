# Completion for bash. The program lists its own commands and options; all else is a file.
_tumble() {
    local word=${COMP_WORDS[COMP_CWORD]} before=" ${COMP_WORDS[*]:0:COMP_CWORD} " words=
    if [[ $before == *" -- "* ]]; then
        return
    elif [[ $word == -* ]]; then
        words=$("$1" --list-options "${COMP_WORDS[1]}")
    elif ((COMP_CWORD == 1)); then
        words=$("$1" --list-commands)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -o default -o filenames -F _tumble tumble
