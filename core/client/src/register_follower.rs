//! Follows a [`ostraka_ledger::register`], and enrols in one.

use ostraka_crypto::encoding::decode;
use ostraka_ledger::{
    Leaf, Refusal,
    meeting::acts::Announcement,
    register::{Enrolled, Enrolment, RegisterState},
    shelf::Shelf,
};
use ostraka_machine::{Encoded, PollId, RegisterId};
use ostraka_wire::{Request, Response};

use crate::{
    answer::{AnswerError, unexpected, verify},
    download::Download,
    query::Query,
    reader::{Leaves, Reader, Source},
    task::{Task, check_answer},
};

/// It holds no member's key, so its requests are the same whoever is watching.
pub struct RegisterFollower {
    id: RegisterId,
    state: Option<RegisterState>,
    polls: Vec<PollId>,
    announcements: Vec<Announcement>,
    /// None unless they are wanted.
    enrolments: Option<Vec<Enrolment>>,
    download: Option<Download>,
    looking: bool,
}

impl RegisterFollower {
    pub fn new(id: RegisterId, with_enrolments: bool) -> Self {
        let enrolments = with_enrolments.then(Vec::new);
        let (polls, announcements) = Default::default();
        Self { id, state: None, polls, announcements, enrolments, download: None, looking: true }
    }

    pub fn look_again(&mut self) {
        self.looking = true;
    }

    pub fn state(&self) -> Option<&RegisterState> {
        self.state.as_ref()
    }

    /// Oldest first.
    pub fn polls(&self) -> &[PollId] {
        &self.polls
    }

    /// Of each meeting's every stage, oldest first.
    pub fn announcements(&self) -> &[Announcement] {
        &self.announcements
    }

    /// Their signatures have been checked here, so not even all relays can name a member's key.
    pub fn enrolments(&self) -> &[Enrolment] {
        self.enrolments.as_deref().unwrap_or_default()
    }

    fn next_download(&self) -> Option<Download> {
        let state = self.state.as_ref()?;
        let polls = Download::after(Shelf::Polls(self.id), self.polls.len() as u32, state.polls);
        let enrolments = (self.enrolments.as_ref())
            .map(|known| Download::after(Shelf::Enrolments(self.id), known.len() as u32, state.enrolments));
        let meetings =
            Download::after(Shelf::Meetings(self.id), self.announcements.len() as u32, state.meetings);
        [polls, meetings].into_iter().chain(enrolments).find(|download| download.request().is_some())
    }

    fn take(&mut self, reader: &Reader, download: &Download) -> Option<()> {
        let (network, organiser) = (&reader.network().id, self.state.as_ref()?.terms.organiser);
        let is_valid =
            |it: &Enrolment| (it.register, it.organiser) == (self.id, organiser) && it.is_signed(network);
        if download.shelf == Shelf::Polls(self.id) {
            let ids = download.pieces().map(|piece| decode::<PollId>("poll id", piece).ok());
            self.polls.extend(ids.collect::<Option<Vec<_>>>()?);
        } else if download.shelf == Shelf::Meetings(self.id) {
            let read = download.pieces().map(|piece| decode("announcement", piece).ok());
            self.announcements.extend(read.collect::<Option<Vec<Announcement>>>()?);
        } else {
            let read = download.pieces().map(|piece| decode("enrolment", piece).ok().filter(is_valid));
            let read = read.collect::<Option<Vec<_>>>()?;
            self.enrolments.as_mut()?.extend(read);
        }
        Some(())
    }
}

impl Query for RegisterFollower {
    fn request(&self) -> Option<Request> {
        match &self.download {
            Some(download) => download.request(),
            None => self.looking.then(|| Request::Read { leaves: vec![Leaf::Register(self.id)], list: None }),
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match (&mut self.download, response) {
            (Some(download), response) => drop(download.accept(response)?),
            (None, Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                let state: RegisterState =
                    reading.leaf(0, Leaf::Register(self.id))?.ok_or(Refusal::NoRegister)?;
                verify(state.terms.id() == self.id, "register")?;
                let size = |it: &RegisterState| {
                    let officials = it.board.as_ref().map_or(0, |board| board.officials.len());
                    [it.polls, it.enrolments, it.meetings].iter().map(|it| i64::from(it.length)).sum::<i64>()
                        - officials as i64
                };
                // A relay that is a block behind takes nothing back.
                if self.state.as_ref().is_none_or(|known| size(known) <= size(&state)) {
                    self.state = Some(state);
                }
                self.looking = false;
            }
            (None, response) => return Err(unexpected(response)),
        }
        if let Some(done) = self.download.take_if(|download| download.request().is_none()) {
            let is_taken = self.take(reader, &done).is_some();
            self.looking |= !is_taken;
            verify(is_taken, "part of the register")?;
        }
        self.download = self.download.take().or_else(|| self.next_download());
        Ok(())
    }
}

/// One enrolment on its way, driven like a [`super::Commission`].
pub struct Enrolling {
    enrolment: Enrolment,
    next: Option<Task>,
    named: Option<Encoded>,
}

impl Enrolling {
    pub fn new(enrolment: Enrolment) -> Self {
        Self { enrolment, next: None, named: None }
    }

    pub fn submit(&mut self) {
        self.next = Some(Task::Submit);
    }

    pub fn look(&mut self) {
        self.next = Some(Task::Look);
    }

    /// Once the log shows the invitation used: whether for our key.
    pub fn is_ours(&self) -> Option<bool> {
        self.named.map(|key| key == *self.enrolment.voter.key.bytes())
    }

    fn leaf(&self) -> Leaf {
        Leaf::Enrolled(self.enrolment.register, *self.enrolment.guest.bytes())
    }
}

impl Query for Enrolling {
    fn request(&self) -> Option<Request> {
        self.next
            .map(|task| task.request(|| Request::Enrolment(Box::new(self.enrolment.clone())), || self.leaf()))
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        if let Some(reading) = check_answer(self.next, reader, source, response)? {
            self.named = self.named.or(reading.leaf(0, self.leaf())?.map(|Enrolled(key)| key));
        }
        self.next = None;
        Ok(())
    }
}
