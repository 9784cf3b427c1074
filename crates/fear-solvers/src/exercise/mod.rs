//! The exercise's three searches. Each is whole on its own page, so that it can be read alone.
//! The trials hold them to the brute force and to [`solve`](crate::solve).

mod bonus_search;
mod bonus_search_with_light;
mod path_search;

pub use bonus_search::bonus_search;
pub use bonus_search_with_light::bonus_search_with_light;
pub use path_search::path_search;
