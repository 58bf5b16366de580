//! Modules for text, in sandboxed Python.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_difflib_matcher").source(include_str!("_difflib_matcher.py")),
    Module::new("_ipaddress_addresses").source(include_str!("_ipaddress_addresses.py")),
    Module::new("_ipaddress_notation").source(include_str!("_ipaddress_notation.py")),
    Module::new("_pathlib_syntax").source(include_str!("_pathlib_syntax.py")),
    Module::new("_pprint_layout").source(include_str!("_pprint_layout.py")),
    Module::new("_tomllib_scanner").source(include_str!("_tomllib_scanner.py")),
    Module::new("_urllib_quoting").source(include_str!("_urllib_quoting.py")),
    Module::new("base64").source(include_str!("base64.py")),
    Module::new("calendar").source(include_str!("calendar.py")),
    Module::new("difflib").source(include_str!("difflib.py")),
    Module::new("fnmatch").source(include_str!("fnmatch.py")),
    Module::new("graphlib").source(include_str!("graphlib.py")),
    Module::new("html").source(include_str!("html.py")),
    Module::new("html.entities").source(include_str!("html_entities.py")),
    Module::new("html.parser").source(include_str!("html_parser.py")),
    Module::new("ipaddress").source(include_str!("ipaddress.py")),
    Module::new("keyword").source(include_str!("keyword.py")),
    Module::new("pathlib").source(include_str!("pathlib.py")),
    Module::new("pprint").source(include_str!("pprint.py")),
    Module::new("string").source(include_str!("string.py")),
    Module::new("textwrap").source(include_str!("textwrap.py")),
    Module::new("tomllib").source(include_str!("tomllib.py")),
    Module::new("urllib").source(include_str!("urllib.py")),
    Module::new("urllib.parse").source(include_str!("urllib_parse.py")),
    Module::new("uuid").source(include_str!("uuid.py")),
];
