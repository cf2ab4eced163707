# Sourced from the project's root: `use_environment FOLDER PIP_ARGUMENTS...` creates a virtual
# environment, installs into it when the requirements have changed, and puts it on the PATH.
use_environment() {
    folder=$1
    shift
    wanted=$(cat setup.cfg requirements-dev.txt | cksum)
    if [ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into $folder" >&2
        "${PYTHON:-python3}" -m venv "$folder"
        "$folder/bin/python" -m pip install --quiet "$@" >&2
        echo "$wanted" > "$folder/installed"
    fi
    PATH="$PWD/$folder/bin:$PATH"
}
