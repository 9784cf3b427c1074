use maze_model::MazeError;

/// Why an [`Index`](crate::Index) could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The map has no rooms, or is past the size limits.
    #[error(transparent)]
    Map(#[from] MazeError),
    /// The rule with this name is not additive.
    #[error("an index needs an additive rule, which `{0}` is not: use fear-grid")]
    NotAdditive(&'static str),
    /// The map has links.
    #[error("an index takes no links: use fear-grid")]
    Links,
    /// Building would need more than this many bytes.
    #[error("the index would need over {0} bytes: raise its memory limit, or use fear-grid")]
    Memory(usize),
    /// The map is too wide for the index's numbering, or a walk's weight could overflow.
    #[error("the map or its costs are too large for an index: use fear-grid")]
    TooLarge,
}
