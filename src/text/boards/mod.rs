//! Record to boards: lines of cells, nine rows, pencil marks.

pub mod assemble;
pub mod drawn;
mod fault;
pub mod grids;
pub mod line;
pub mod programs;
pub mod row;
pub mod symbols;
mod trim;
pub mod value;
mod word;
