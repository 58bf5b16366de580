//! A transactional workspace for sandboxed scripts.
