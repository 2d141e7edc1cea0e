# Completion for fish. The program lists its own commands and options; all else is a file.
function __tumble_words
    set -l words (commandline -opc)
    if contains -- -- $words
        return
    else if string match -q -- '-*' (commandline -ct)
        tumble --list-options "$words[2]"
    else if test (count $words) = 1
        tumble --list-commands
    end
end
complete -c tumble -a '(__tumble_words)'
