#!/usr/bin/env bash
# Fills a directory with what platforms.py needs: a compiler that can build Rust's standard library for any target, and
# a Python 3.11 with pytest for each platform. It needs Debian 12 on x86-64, root, and micromamba.
#
#     emulators.sh DIRECTORY [common] [arm64] [musl] [windows]
set -euo pipefail
mkdir -p "$1"
cd "$1"
here=$PWD
shift

# Debian's packages for ARM64, and its sources, without changing what the system's own apt knows.
fetch() {
    local apt=(apt-get --quiet -o "Dir::State=$here/apt" -o "Dir::State::status=/dev/null" -o "Dir::Cache=$here/apt"
        -o "Dir::Etc::SourceList=$here/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    if [ ! -d "$here/apt/lists" ]; then
        mkdir -p "$here/apt/lists/partial" "$here/apt/archives/partial"
        printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n' \
            deb deb-src > "$here/apt/sources.list"
        "${apt[@]}" update
    fi
    "${apt[@]}" "$@"
}

# For the platform $1, which uv calls $2: a script `python` with the lines $3, the tests' packages, and any more named.
finish() {
    venv/bin/uv pip install --quiet --python venv/bin/python --target "$1/site" --python-platform "$2" --python-version 3.11 \
        --only-binary :all: chardet hypothesis pytest tzdata "${@:4}"
    printf '#!/bin/sh\n%s\n' "$3" > "$1/python"
    chmod +x "$1/python"
}

common() {
    apt-get update --quiet
    apt-get install --quiet --yes --no-install-recommends python3-venv make qemu-user gcc-aarch64-linux-gnu \
        libc6-dev-arm64-cross musl-tools gcc-mingw-w64-x86-64-win32 wine wine64
    [ -d rust ] || micromamba create --yes --quiet --prefix "$here/rust" --channel conda-forge --no-deps \
        rust=1.95 rust-src=1.95 rust-std-x86_64-unknown-linux-gnu=1.95
    python3 -m venv venv
    venv/bin/pip install --quiet cargo-zigbuild uv ziglang
}

arm64() {
    fetch install --yes --download-only --no-install-recommends python3.11 libstdc++6
    mkdir -p arm64/root
    for package in apt/archives/*.deb; do dpkg-deb --extract "$package" arm64/root; done
    # With -0, sys.executable is this script, so that a test can start another Python.
    finish arm64 aarch64-manylinux_2_36 "export PYTHONHOME='$here/arm64/root/usr'
exec qemu-aarch64 -cpu neoverse-n1 -L '$here/arm64/root' -0 '$here/arm64/python' '$here/arm64/root/usr/bin/python3.11' \"\$@\"" numpy
}

# No registry has a CPython for musl, so it is built. It lacks the modules that need other libraries, but for zlib.
musl() {
    mkdir -p musl/source musl/zlib
    (
        cd musl/zlib
        fetch source --download-only zlib
        tar --extract --strip-components 1 --file zlib_*.orig.tar.*[z2]
        CC=musl-gcc CFLAGS='-O1 -fPIC' ./configure --static
        make --silent libz.a
    )
    (
        cd musl/source
        fetch source --download-only python3.11
        tar --extract --strip-components 1 --file python3.11_*.orig.tar.?z
        # musl-gcc would name glibc's directories.
        # shellcheck disable=SC2016
        printf '#!/bin/sh\ncase $1 in *print-multiarch) echo x86_64-linux-musl;; *) exec musl-gcc "$@";; esac\n' > cc
        chmod +x cc
        # Threads get the stack that they have on Alpine.
        ./configure --quiet --build x86_64-linux-musl --disable-test-modules --without-ensurepip --without-static-libpython \
            --with-pkg-config=no CC="$PWD/cc" OPT='-O1 -DNDEBUG -fwrapv -DTHREAD_STACK_SIZE=0x200000' \
            CPPFLAGS="-I$here/musl/zlib" LDFLAGS="-L$here/musl/zlib"
        make --silent --jobs "$(nproc)"
    )
    # Without numpy, whose wheel crashes as Debian's musl loads it.
    finish musl x86_64-unknown-linux-musl "exec '$here/musl/source/python' \"\$@\""
}

windows() {
    [ -d windows/root ] || micromamba create --yes --quiet --platform win-64 --prefix "$here/windows/root" \
        --channel conda-forge python=3.11
    # rustc links these two objects into every program for MinGW, and cargo does not build them with the library.
    local objects=rust/lib/rustlib/x86_64-pc-windows-gnu/lib
    mkdir -p $objects
    for name in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rust/bin/rustc --target x86_64-pc-windows-gnu --emit "obj=$objects/$name.o" \
            "rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done
    # MinGW has mathematical functions of its own, and its `fma` rounds wrongly. This compiler links to those of Windows'
    # C library, as Microsoft's does.
    local functions=(acos asin atan atan2 cbrt cos cosh exp exp2 expf expm1 fma fmaf fmod log log10 log1p log1pf log2 logf
        pow powf sin sinh tan tanh)
    mkdir -p windows/bin
    printf '%s\n' EXPORTS "${functions[@]}" hypot==_hypot > windows/math.def
    x86_64-w64-mingw32-dlltool --dllname ucrtbase.dll --input-def windows/math.def --output-lib windows/math.a
    printf '#!/bin/sh\nexec /usr/bin/x86_64-w64-mingw32-gcc -Wl,--whole-archive,%s,--no-whole-archive "$@"\n' \
        "$here/windows/math.a" > windows/bin/x86_64-w64-mingw32-gcc
    chmod +x windows/bin/*
    export WINEPREFIX=$here/windows/wine WINEDEBUG=-all
    wine winecfg -v win10
    # Rust's library takes its random bytes from a function that Wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - <<'SOURCE'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
SOURCE
    # Python gets the C library that comes with it, since numpy needs more than Wine's has.
    finish windows x86_64-pc-windows-msvc "export WINEPREFIX='$WINEPREFIX' WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b
exec wine '$here/windows/root/python.exe' \"\$@\"" numpy
}

[ $# -gt 0 ] || set -- common arm64 musl windows
for step; do "$step"; done
