//! See the script for what is checked.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| interpretthis_fuzz::check(include_str!("../checks/check_query.py"), data));
