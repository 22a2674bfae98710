//! The kinds of question. Each has a file that implements `interface::QuestionKind`, and a variant in `registry`.

mod interface;
mod one;
mod options;
mod ranked;
mod registry;
mod text;
mod up_to;
mod yes_no;

pub use interface::QuestionResult;
pub(crate) use interface::Terms;
pub use ranked::RankedMethod;
pub use registry::Kind;
