#!/bin/sh
# Writes a Debian package of what is in $BUILD, from the top of the source tree: deb.sh VERSION
set -eu
umask 022
version=$1 architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-The tumble authors} <${DEBEMAIL:-tumble@example.org}>"
package=$(realpath "$BUILD")/tumble_${version}_$architecture.deb
modules=/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)/lua/5.1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/tumble
scripts/install/install.sh install "$root" /usr "$modules" /usr/share/zsh/vendor-completions >/dev/null
cd "$work"

strip --strip-unneeded --remove-section .comment "$root/usr/bin/tumble" "$root$modules/tumble.so"
docs=$root/usr/share/doc/tumble
mv "$docs/LICENSE" "$docs/copyright"
printf '\nThe program holds the DejaVu fonts, whose terms follow.\n\n' >>"$docs/copyright"
cat /usr/share/doc/fonts-dejavu-core/copyright >>"$docs/copyright"
printf 'tumble (%s) unstable; urgency=medium\n\n  * Built from the source by "make deb".\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >"$docs/changelog"
gzip -9n "$docs/changelog" "$root/usr/share/man/man1/tumble.1"

# The module takes Lua's functions from the program that loads it, which is no cause for a warning.
mkdir "$root/DEBIAN"
printf 'Source: tumble\n\nPackage: tumble\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O --warnings=0 "$root/usr/bin/tumble" "$root$modules/tumble.so")
cat >"$root/DEBIAN/control" <<END
Package: tumble
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: lua-busted
Suggests: luajit, tiled
Section: devel
Priority: optional
Description: runtime for 2D physics games in Lua
 tumble runs games that are written in Lua, with Matter.js's names, LÖVE's game
 loop and a physics engine of its own. Levels are JSON or Tiled maps, and
 players can mod them.
 .
 The package has the program, a LuaJIT module with the physics alone, type
 definitions and schemas for editors, the manual and example games.
END
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"
