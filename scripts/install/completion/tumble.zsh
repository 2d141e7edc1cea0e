#compdef tumble
# Completion for zsh. The program lists its own commands and options; all else is a file.
if [[ $PREFIX == -* ]] && ((${words[(i)--]} >= CURRENT)); then
    compadd -- $($words[1] --list-options $words[2])
else
    ((CURRENT == 2)) && compadd -- $($words[1] --list-commands)
    _files
fi
