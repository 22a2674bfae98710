//! BLT and PrefLib files, line endings, and the limits on every file.

use ostraka_ballot::*;

use crate::support::*;

const NAMES: &str = "\"Ann\"\n\"Bob\"\n\"Cy\"\n\"Club\"\n";

#[test]
fn blt_with_every_extension() {
    let blt = "# Made by hand\n4 2 # four stand\n-2\n(a) 3 2 1 - 4 0\n\n2 3=4 1 0 # tied\n1 2 0\n0 1 0\n0\n\
               \"Ann #1\" # chair\n\"Bob\"\nCy Young\n\"Di \"\"Red Party\"\"\"\n\"Club\"\n";
    let election = read("votes.txt", blt);
    assert_eq!((election.title.as_str(), election.seats), ("Club", Some(2)));
    assert_eq!(election.options, ["Ann #1", "Cy Young", "Di"]);
    assert_eq!(election.notes, ["\"Bob\" withdrew and is left out of the count."]);
    let count = count(&election, Method::Schulze, None);
    assert_eq!((count.ballots, count.blank), (6, 1));
    assert_eq!(count.schulze().pairwise, [[0, 3, 3], [2, 0, 0], [2, 3, 0]]);
}

#[test]
fn blt_names_keep_a_party_only_to_tell_namesakes_apart() {
    let names = |names: &str| read("a.blt", &format!("3 1\n1 1 0\n0\n{names}")).options;
    assert_eq!(
        names("\"Al\" \"Red\"\n\"Al\" \"Blue\"\n\"Cy\" \"Red\"\nWard"),
        ["Al (Red)", "Al (Blue)", "Cy"]
    );
    assert_eq!(names(r#""Al ""Red"" Lee" "Bo" "Cy" "Ward""#), ["Al \"Red\" Lee", "Bo", "Cy"]);
}

#[test]
fn blt_reads_alike_as_spreadsheets_and_other_programs_write_it() {
    let counted = |blt: &str| count(&read("votes", blt), Method::Schulze, None);
    let plain = counted(&format!("3 1\n-1\n2 1 2 0\n1 3=2 0\n0\n{NAMES}"));
    let comments = "# ALTERNATIVE NAME 2: Bob\n# ALTERNATIVE NAME 1: Ann\n# ALTERNATIVE NAME 3: Cy\n";
    for blt in [
        "3 1,,\n-1,,\n2 1 2 0,,\n,,\n1 3=2 0,,\n0,,\nAnn,,\n\"Bob\",,\nCy,,\nClub,,\n".into(),
        format!("3 1\n-1\n2 1 2 0\n1 3=2 0\n0\n{comments}Club"),
        format!("{comments}3 1\n-1\n2 1 2 0\n1 3=2 0\n0"),
        format!("3 1\n[nick a b c] [tie c b a]\n[withdrawn a]\n2 a b 0\n1 c=2 0\n0\n{NAMES}"),
    ] {
        assert_eq!(counted(&blt), plain, "{blt}");
    }
    let notes = read("a.blt", &format!("3 1\n[tie 3 2 1]\n1 1 0\n0\n{NAMES}")).notes;
    assert_eq!(notes, ["The file's [tie] option is not followed."]);
    assert_refused("a.blt", &format!("4 1\n1 1 0\n0\n{comments}Club"), "line 7: expected 4 names");
    assert_refused("a.blt", &format!("3 1\n1 1 0\n0\n1 2 0\n{comments}"), "line 4: this ballot comes after");
}

#[test]
fn a_broken_blt_gives_its_line_and_cause() {
    for (top, message) in [
        ("three 1\n0", "line 1: a BLT file starts with"),
        ("4000000000 1\n0", "line 1: there are 4000000000 options"),
        ("3 4\n0", "line 1: 3 candidates cannot fill 4 seats"),
        ("3 1\n-4\n0", "line 2: \"-4\" is not a withdrawn candidate"),
        ("3 1\n[withdrawn 4]\n0", "line 2: \"4\" is not a withdrawn candidate"),
        ("3 1\n[undeclared 3]\n0", "line 2: the option \"undeclared\" is not known"),
        ("3 1\n[nick a a b]\n0", "line 2: [nick] must give"),
        ("3 1\n1 1 0\n1 4 0\n0", "line 3: there is no candidate 4"),
        ("3 1\n1 1 2=1 0\n0", "line 2: candidate 1 is ranked twice"),
        ("3 1\n1 1 2\n0", "line 2: the ballot does not end with 0"),
        ("3 1\n1 1 0 1 2 0\n0", "line 2: the ballot goes on after"),
        ("3 1\n0.5 1 0\n0", "line 2: \"0.5\" is not a number of ballots"),
        ("3 1\n1.000 1 0\n0", "line 2: \"1.000\" is not a number of ballots"),
        ("3 1\n1 1 0\n4294967295 1 0\n0", "line 3: the file is over the limit of 10000000 ballots"),
        ("3 1\n1 1 0", "line 2: the ballots stop here"),
        ("3 1\n1 1 0\n0\n1 2 0", "line 4: this ballot comes after the closing"),
        ("4 1\n1 1 0\n0", "line 7: expected 4 names and then a title"),
        ("3 1\n1 1 0\n0\n\"Di", "line 4: the closing quotation mark is missing"),
        ("4 1\n1 1 0\n0\n\"Bob\"", "line 6: \"Bob\" is listed twice"),
        ("3 1\n0", "the file has no ballots"),
    ] {
        assert_refused("a.blt", &format!("{top}\n{NAMES}"), message);
    }
}

#[test]
fn a_broken_preflib_file_gives_its_line_and_cause() {
    for (rest, message) in [
        ("2: 1,3", "line 3: there is no candidate 3"),
        ("2: 1,{2", "line 3: a \"{\" has no closing"),
        ("2: 1,x", "line 3: \"x\" is not a candidate's number"),
        ("2,1,2", "line 3: expected a count, a colon"),
        ("# NUMBER VOTERS: 3\n2: 1", "line 3: the header says 3 voters but the file has 2"),
        ("# NUMBER ALTERNATIVES: 3\n2: 1", "line 3: the header says 3 alternatives"),
        ("# DATA TYPE: wmd", "line 3: the data type is \"wmd\""),
        ("# ALTERNATIVE\u{A0}NAME 2: Cy", "line 3: alternative 2 is named twice"),
    ] {
        assert_refused(
            "unknown",
            &format!("# ALTERNATIVE NAME 1: Ann\n# ALTERNATIVE NAME 2: Bob\n{rest}"),
            message,
        );
    }
}

#[test]
fn every_line_ending_reads_alike() {
    let plain = "Zoë,O’Neil\n1,2\n";
    for text in [format!("\u{FEFF}{plain}"), plain.replace('\n', "\r\n"), plain.replace('\n', "\r")] {
        assert_eq!(read("a.csv", &text), read("a.csv", plain));
    }
}

#[test]
fn what_is_not_a_ballot_file_is_refused() {
    assert_refused("a.csv", " \n", "the file is empty");
    assert_refused("a.csv", "%PDF\0", "this is not a text file");
    assert_refused("a.csv", &"a".repeat(MAX_FILE_BYTES + 1), "the file is over the limit of 32 MB");
    assert_refused("a.csv", &"a\n".repeat(MAX_FILE_LINES + 1), "the file is over the limit of 1000000 lines");
    assert_refused("a.csv", &format!("A,B\n{}", ",".repeat(100_000)), "line 2: the row has over");
}

#[test]
fn a_method_that_the_file_cannot_support_is_refused() {
    let approvals = read("a.csv", "A,B\n1,0\n1,1\n");
    let rankings = read("a.blt", &format!("3 2\n1 1 0\n1 1 2 0\n0\n{NAMES}"));
    for (election, method, seats, start) in [
        (&approvals, Method::Irv, None, "the file holds approvals"),
        (&approvals, Method::Plurality, None, "line 3: this ballot chooses several"),
        (&rankings, Method::Approval, None, "line 3: this ballot is a ranking"),
        (&rankings, Method::Irv, None, "IRV fills one seat, but the file has 2"),
        (&rankings, Method::Stv, Some(0), "cannot fill 0 seats"),
        (&rankings, Method::Stv, Some(4), "cannot fill 4 seats"),
    ] {
        let error = election.count(method, seats, &SEED).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!(election.as_poll(method, seats), Err(error));
    }
    assert_eq!(count(&rankings, Method::Irv, Some(1)).winners, [0]);
    assert!(
        election(2, "100001: 0").as_poll(Method::Irv, None).unwrap_err().message.contains("at most 100000")
    );
}
