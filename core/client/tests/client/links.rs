//! Both versions of a link.

use ostraka_client::Link;
use ostraka_crypto::{Digest, Transcript, encoding::Format, schnorr::SecretKey};
use ostraka_machine::{PollId, RegisterId};

fn links(door: Option<[u8; 32]>) -> [Link; 3] {
    let (network, id, secret) = (Digest([1; 32]), Digest([2; 32]), [3; 32]);
    let pass = SecretKey::from_seed(&network, &secret).sign(Transcript::new("test", &network)).into();
    [
        Link::Voter { network, poll: PollId(id), secret, door },
        Link::Standing { network, register: RegisterId(id), secret, door },
        Link::Invitation { network, register: RegisterId(id), secret, door, pass },
    ]
}

fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &Digest::of("link checksum", body).0[..4]].concat()
}

#[test]
fn a_link_with_a_door_is_the_first_version_then_the_door_then_a_checksum() {
    for ((plain, doored), kind) in links(None).into_iter().zip(links(Some([4; 32]))).zip([1, 5, 6]) {
        let first = plain.to_bytes();
        assert!(first.starts_with(&[&[1, kind][..], &[1; 32], &[2; 32], &[3; 32]].concat()));
        assert_eq!(first.len(), if kind == 6 { 162 } else { 98 });
        assert_eq!(doored.to_bytes(), with_checksum(&[&[2], &first[1..], &[4; 32]].concat()));
        for link in [plain, doored] {
            assert!(Link::from_fragment(&link.to_fragment()).is_ok_and(|read| read == link));
        }
    }
}

#[test]
fn a_link_with_a_door_says_when_it_is_cut_short_or_altered() {
    for link in links(Some([4; 32])) {
        let text = link.to_fragment();
        // The first two characters hold the version.
        for at in 2..text.len() {
            let other = if text[at..].starts_with('A') { "B" } else { "A" };
            for damaged in [&text[..at], &[&text[..at], other, &text[at + 1..]].concat()] {
                let error = Link::from_fragment(damaged).err().unwrap();
                assert_eq!(error.to_string(), "the link is malformed: it is cut short or altered");
            }
        }
        assert!(Link::from_bytes(&[&[1], &link.to_bytes()[1..]].concat()).is_err());
        assert!(Link::from_bytes(&[3; 300]).err().unwrap().is_newer());
    }
}

#[test]
fn only_a_link_that_votes_or_enrols_has_a_door() {
    let observer = Link::Observer { network: Digest([1; 32]), poll: PollId(Digest([2; 32])) }.to_bytes();
    let error = Link::from_bytes(&with_checksum(&[&[2], &observer[1..], &[4; 32]].concat())).err().unwrap();
    assert!(error.to_string().ends_with("has no door secret"));
}
