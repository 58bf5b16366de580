//! What a script is told when it imports a module that is not there.

pub fn advice(package: &str) -> Option<&'static str> {
    Some(match package {
        "scipy" | "sklearn" => "Use numpy, math and statistics",
        "pandas" | "polars" => "Use lists of dicts with csv, collections and statistics",
        "requests" | "httpx" | "aiohttp" | "http" | "socket" | "urllib" | "urllib3" => {
            "There is no network access; call a tool that the host provides"
        }
        "os" | "shutil" | "glob" | "tempfile" => {
            "There is no file system or environment; use the tools and variables provided"
        }
        "sys" | "subprocess" | "multiprocessing" | "signal" | "ctypes" => {
            "There is no process to reach; use print and the tools provided"
        }
        "dateutil" | "pytz" | "arrow" => "Use datetime and zoneinfo",
        "matplotlib" | "seaborn" | "plotly" | "tabulate" => "Print the figures as text",
        "bs4" | "lxml" | "xml" => "Use xml.etree.ElementTree, html.parser or re",
        "bz2" | "lzma" | "tarfile" => "Only gzip, zipfile and zlib are here",
        "pydantic" | "attr" | "attrs" => "Use dataclasses",
        "pickle" | "yaml" => "Use json",
        "sqlite3" => "Use lists of dicts with sorted, collections and itertools",
        "secrets" => "Use random or uuid, unless the value must be secret",
        "timeit" => "Use time.perf_counter",
        "unittest" | "pytest" => "Use assert",
        "locale" => "Use format specifications such as ',.2f'",
        _ => return None,
    })
}
