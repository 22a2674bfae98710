//! Writes the record of a poll of so many voters, all of whom voted, for `npm run bench -- audit`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [voters, file] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: ostraka-record VOTERS FILE".into());
    };
    Ok(std::fs::write(file, ostraka_sim::records::full_turnout(voters.parse()?))?)
}
