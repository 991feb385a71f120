#!/bin/sh
# Puts EpiDesk in this user's menu, and makes a double click on a project open it.
# Run it again after moving this folder.
set -eu
if ! hash update-mime-database update-desktop-database; then
  echo "On Debian or Ubuntu, run: sudo apt-get install shared-mime-info desktop-file-utils" >&2
  exit 1
fi
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps
mkdir -p "$data/applications" "$data/mime/packages" "$icons"
cp "$here/resources/app/resources/icon.png" "$icons/epidesk.png"
cp "$here/epidesk-mime.xml" "$data/mime/packages/epidesk.xml"

# A desktop entry unescapes Exec twice: as a string, then as a quoted argument.
program=$(printf %s "$here/epidesk" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
cat >"$data/applications/epidesk.desktop" <<ENTRY
[Desktop Entry]
Type=Application
Name=EpiDesk
Comment=Offline outbreak analysis
Exec="$program" %f
Icon=epidesk
Categories=Science;
MimeType=application/x-epidesk;
ENTRY

update-mime-database "$data/mime"
update-desktop-database "$data/applications"
echo "EpiDesk is in your menu, and opens .epidesk files."
