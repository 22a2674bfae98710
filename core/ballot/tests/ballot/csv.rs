//! CSV as spreadsheets, online forms and people write it.

use ostraka_ballot::*;

use crate::support::*;

#[test]
fn rankings_read_alike_however_they_are_saved() {
    let counted = |csv| count(&read("a.csv", csv), Method::Schulze, None);
    let plain = counted("Ann,Bob,Cy\n1,2,3\n2,1,\n");
    assert_eq!(plain.schulze().pairwise, [[0, 1, 2], [1, 0, 2], [0, 0, 0]]);
    for csv in [
        "Ann;Bob;Cy\n1,0;2,0;3,0\n2,0;1,0;\n",
        "Ann\tBob\tCy\n1.0\t2.0\t3.0\n3\t1\t0",
        "sep=|\nAnn|Bob|Cy\n1|2|3\n2|1|-\n",
        "Club vote,,\n\n\"Ann\", \"Bob\", Cy \n,,\n1, 2, 3\n\n2,1,\n",
        ",Ann,Bob,Cy,\n0,1,2,3,\n1,2,1,NaN,\n",
        "Voter ID,Ann,Bob,Cy\n1,1,2,3\n2,2,1,\n",
        "Ann,Bob,Cy,Remarks\n1,2,3,checked\n2,1,,\n",
        "No.,Ann,Bob,Cy\n1,1,2,3\n2,2,1,\n",
        "Region,Ann,Bob,Cy,batch_id,Postcode\nNorth,1,2,3,1,75001\nSouth,2,1,undervote,1,75002\n",
        "Rank 2,Rank 1,Rank 3,Ward\nBob,Ann,Cy,1\nann,Bob,,2\n",
        "Record\tMayor 1st Choice\tMayor 2nd Choice\tMayor 3rd Choice\n7\tAnn\tBob\tCy\n9\tBob\tundervote\tAnn\n",
        "Ann,Bob,Cy\n1,2,3\nAnn,Bob,Cy\n2,1,\n",
        "Timestamp,Email,Rank [Ann],Rank [Bob],Rank [Cy]\n9:00,a@x,1st,2nd,3rd\n9:01,b@x,Second choice,1st choice,\n",
    ] {
        assert_eq!(counted(csv), plain, "{csv}");
    }
}

#[test]
fn approvals_read_alike_however_they_are_marked() {
    for csv in [
        "Park,No\n1,1\n1,0\n1,0\n0,0\n",
        "Park,No\nx,X\nx,\nx,\n0,0\n",
        "Park,No\nTRUE,yes\nTRUE,no\nTRUE,no\nFALSE,no\n",
        "Count,Park,No\n1,1,1\n2,1,0\n1,,\n",
    ] {
        let count = count(&read("a.csv", csv), Method::Approval, None);
        assert_eq!((count.totals(), count.ballots, count.blank), (&[3, 1][..], 4, 1), "{csv}");
    }
}

#[test]
fn whatever_is_set_aside_is_noted() {
    let election = read("club.csv", "id,Ann,Bob\n1,1,0\n,,\n");
    assert_eq!((election.title.as_str(), election.ballots(), election.notes.len()), ("club", 1, 2));
    assert_eq!(election.notes[1], "Column 1 (\"id\") is not an option.");
    assert_eq!(read("a.csv", "Region,,Ann,Bob\nNorth,x7,1,2\n").unused, ["Region", "Column 2"]);
    assert!(read("a.csv", "Cy,Ann,Bob\nbest,2,1\n").notes[0].contains("holds \"best\" and no rank"));
    assert_eq!(read("a.csv", "Ann,Bob,Shares\n1,0,3\n0,1,1\n").ballots(), 4);
}

#[test]
fn no_opinion_is_compared_with_nothing_and_an_empty_cell_is_still_last() {
    let election = read("a.csv", "Ann,Bob,Cy\n1,No opinion,\nNo opinion,2,1\nNo opinion,,\n");
    let schulze = count(&election, Method::Schulze, None);
    assert_eq!(
        (&schulze.schulze().pairwise, schulze.blank),
        (&vec![vec![0, 0, 1], vec![0, 0, 0], vec![0, 1, 0]], 1)
    );
    assert_eq!(count(&election, Method::SchulzeSkipUnranked, None).schulze().pairwise[0], [0, 0, 0]);
    assert_eq!(count(&election, Method::Irv, None).stages()[0].totals, [1.0, 0.0, 1.0]);
}

#[test]
fn a_ballot_of_names_ends_at_an_overvote_and_ranks_an_option_once() {
    let csv = "Rank 1,Rank 2,Rank 3\nBob,overvote,Cy\nAnn,Ann,Cy\nOvervote,Ann,\nundervote,undervote,\n";
    let election = read("a.csv", csv);
    let count = count(&election, Method::SchulzeSkipUnranked, None);
    assert_eq!((count.ballots, count.blank), (4, 2));
    assert_eq!(count.schulze().pairwise, [[0, 0, 1], [0, 0, 0], [0, 0, 0]]);
    assert!(election.notes[0].contains("overvote (2 in") && election.notes[1].contains("rank (1 in"));
}

#[test]
fn one_column_of_choices_is_counted() {
    for csv in [
        "Timestamp,Do you agree?\n9:00,Yes\n9:01,No\n9:02,yes\n",
        "Club vote\nWho should chair?\nBob\nAnn\nBob\n",
        "Candidate,Votes\nBob,2\nAnn,1\n",
    ] {
        assert_eq!(count(&read("a.csv", csv), Method::Plurality, None).totals(), [1, 2], "{csv}");
    }
}

#[test]
fn an_option_is_not_mistaken_for_a_column_about_the_voter() {
    let election = read("a.csv", "No,More time,Name change,Date night\n1,2,3,4\n2,3,4,1\n3,4,1,2\n4,1,2,3\n");
    assert_eq!(election.options.len(), 4);
    assert_refused("a.csv", "Ann,More time\n1,two\n", "line 2: \"two\" under \"More time\"");
}

#[test]
fn a_broken_or_misleading_layout_gives_its_line_and_cause() {
    for (csv, message) in [
        ("Ann,Bob\n1,2\n\n1,two\n", "line 4: \"two\" under \"Bob\" is not a rank from 1 to 2"),
        ("\"Ann\nLee\",Bob\n1,3\n", "line 3: \"3\" under \"Bob\""),
        ("Ann,Bob\n1,2\n1\n", "line 3: the row has 1 cell but there are 2 headings"),
        ("Ann,Bob\n1,2,1\n", "line 2: the row has 3 cells"),
        ("Ann,Bob\n\"1,2\n2,1\n", "line 2: the row has 1 cell"),
        ("Ann,Bob\n1,2\nx,\n", "line 3: line 2 has a rank and line 3 a yes or no"),
        ("Ann,Ann\n1,2\n", "line 1: \"Ann\" is listed twice"),
        ("Ann,,Cy\n1,2,3\n3,1,2\n", "line 1: column 2 has marks but no heading"),
        ("1,2,3\n2,1,3\n", "line 1: this looks like a ballot"),
        ("Rank 1,Rank 2\n2,1\n", "line 1: the columns are ranks"),
        ("A 1st choice,B 1st choice\nAnn,Bob\n", "line 1: \"B 1st choice\" is not rank 2"),
        ("Chair?,Treasurer?\nAnn,Bob\n", "line 1: \"Chair?\" holds no marks"),
        ("id,Who?\n1,Ann\n2,\"Ann, Bob\"\n", "line 3: \"Ann, Bob\" names several options"),
        ("Ann\nBob\nAnn\n", "line 1: found no row of option names"),
        ("Ann,Bob,Cy\n1E+00,2,\n2E+00,,1\n", "line 2: \"1E+00\" under \"Ann\""),
        ("Ann,Bob,Cy\nTop choice,2,3\n", "line 2: \"Top choice\" under \"Ann\""),
        ("Ann,Bob,Cy\n2,best,3\n", "line 2: \"best\" under \"Bob\""),
        ("Ann,Bob,Cy\n1,2,l\n", "line 2: \"l\" under \"Cy\""),
        ("Ann,Bob,Cy\n1,2,3\n1,2,maybe\n", "line 3: \"maybe\" under \"Cy\""),
        ("id,Ann,Bob\na,1,0\nb,0,1\nTotal,1,1\n", "line 4: this is a row of totals"),
        ("Seq,A,B,C\n1,1,2,3\n2,1,2,3\n3,3,2,1\n4,1,3,2\n", "line 1: \"Seq\" looks like row numbers"),
        ("Ann\n1\n", "line 1: found no row of option names"),
        ("Ann,Bob\n", "the file has no ballots"),
    ] {
        assert_refused("a.csv", csv, message);
    }
}
