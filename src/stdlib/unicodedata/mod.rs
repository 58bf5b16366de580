//! `unicodedata`.

mod database;
mod normalize;

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("unicodedata").pure().natives(&[database::FUNCTIONS, normalize::FUNCTIONS])];
