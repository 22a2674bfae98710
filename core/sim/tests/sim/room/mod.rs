//! Live meetings. These are one program, since each test program is slow to link.

mod bench;
mod cascades;
mod decoders;
mod federation;
mod meetings;
mod minutes;
mod rules;
