#!/bin/sh
# Writes FOLDER/NAME.tar.gz, the same bytes for the same source: dist.sh NAME FOLDER
set -eu
name=$1 folder=$2

if [ -e .git ]; then
    git ls-files -z >"$folder/dist.list"
    time=$(git log -1 --format=%ct)
else
    find . -path ./build -prune -o -path "./$folder" -prune -o -type f -printf '%P\0' | LC_ALL=C sort -z >"$folder/dist.list"
    time=$(stat -c %Y Makefile)
fi
tar --create --file "$folder/$name.tar" --null --files-from "$folder/dist.list" --transform "s|^|$name/|" \
    --owner 0 --group 0 --numeric-owner --mode go=rX --mtime "@${SOURCE_DATE_EPOCH:-$time}"
gzip -9nf "$folder/$name.tar"
rm "$folder/dist.list"
echo "$folder/$name.tar.gz"
