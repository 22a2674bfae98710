//! Virtual time, hosts and their disks, crashes and restarts, for machines of any one kind.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_machine::{Effect, Fatal, Fault, Machine, Millis, RelayId, Time, store::Write};
use rand::RngExt;

use crate::{Rng, Verdict, Violation, disk::Disk};

/// A place where a machine runs. Twins are two hosts with one id.
pub type HostId = usize;

pub type Input<S> = <<S as Stage>::Machine as Machine>::Input;
pub type Message<S> = <<S as Stage>::Machine as Machine>::Message;

/// A message on its way.
pub struct Flight<M> {
    pub from: HostId,
    pub to: HostId,
    pub delay: Millis,
    pub message: M,
}

/// What a family of scenarios supplies: the machines, the network and the checks.
pub trait Stage: Sized {
    type Machine: Machine<Message: Clone>;

    fn boot(&mut self, host: HostId, disk: Rc<Disk>, now: Time, rng: &mut Rng) -> Verdict<Self::Machine>;
    fn tick() -> Input<Self>;
    fn received(from: RelayId, message: Message<Self>) -> Input<Self>;
    fn work(&mut self, host: HostId, job: <Self::Machine as Machine>::Job, rng: &mut Rng) -> Input<Self>;

    /// What really travels when a host sends this message.
    fn transmit(
        &mut self,
        now: Time,
        flight: Flight<Message<Self>>,
        rng: &mut Rng,
    ) -> Verdict<Vec<Flight<Message<Self>>>>;

    fn is_critical(_: &Write) -> bool {
        true
    }

    /// Unless this is a violation, the step is void and the host stays down until [`World::restart`].
    fn halted(&mut self, host: HostId, cause: Fatal) -> Verdict {
        Err(Violation { kind: "halt", detail: format!("host {host}: {cause}") })
    }

    fn wrote(&mut self, host: HostId, write: &Write);
    fn emitted(&mut self, now: Time, host: HostId, output: <Self::Machine as Machine>::Output) -> Verdict;
    fn blamed(&mut self, host: HostId, fault: Fault) -> Verdict;
}

pub struct Host<M> {
    pub id: RelayId,
    pub disk: Rc<Disk>,
    /// None while it is down.
    pub machine: Option<M>,
    /// How far its clock is ahead.
    pub skew: i64,
    /// Timers and jobs of an earlier life are void.
    life: u32,
    /// It will crash during its next step, and stay down this long.
    doomed: Option<Millis>,
    /// The same, once it has taken so many more steps that write what the stage deems critical.
    fuse: Option<(u32, Millis)>,
}

enum Event<S: Stage> {
    Boot,
    /// From the network, for whichever life is running.
    Arrival(Input<S>),
    Own(u32, Input<S>),
}

pub struct World<S: Stage> {
    pub now: Time,
    pub stage: S,
    pub hosts: Vec<Host<S::Machine>>,
    pub rng: Rng,
    /// How many steps the machines have taken.
    pub steps: u64,
    events: BTreeMap<(Time, u64), (HostId, Event<S>)>,
    scheduled: u64,
}

impl<S: Stage> World<S> {
    pub fn new(stage: S, ids: &[RelayId], now: Time, rng: Rng) -> Self {
        let host = |&id: &RelayId| Host {
            id,
            disk: Rc::default(),
            machine: None,
            skew: 0,
            life: 0,
            doomed: None,
            fuse: None,
        };
        let hosts = ids.iter().map(host).collect();
        let mut world = Self { now, stage, hosts, rng, steps: 0, events: BTreeMap::new(), scheduled: 0 };
        (0..ids.len()).for_each(|host| world.schedule(now, host, Event::Boot));
        world
    }

    /// The host's next step is cut short: its writes are lost, or they last and only some of its
    /// messages leave. It restarts from its disk.
    pub fn crash(&mut self, host: HostId, downtime: Millis) {
        self.hosts[host].doomed = Some(downtime);
    }

    /// As [`Self::crash`], in a later step that makes a [critical](Stage::is_critical) write.
    pub fn crash_at_write(&mut self, host: HostId, after: u32, downtime: Millis) {
        self.hosts[host].fuse = Some((after, downtime));
    }

    /// Stops the host now if it runs, and starts it from its disk.
    pub fn restart(&mut self, host: HostId, downtime: Millis) {
        self.stop(host);
        self.schedule(self.now + downtime, host, Event::Boot);
    }

    fn stop(&mut self, host: HostId) {
        self.hosts[host].machine = None;
        self.hosts[host].life += 1;
    }

    /// Returns whether it had not blown.
    pub fn defuse(&mut self, host: HostId) -> bool {
        self.hosts[host].fuse.take().is_some()
    }

    pub fn run_for(&mut self, span: Millis) -> Verdict {
        self.run_until(span, |_| false).map(drop)
    }

    /// Returns whether the condition came to hold within the span.
    pub fn run_until(&mut self, span: Millis, done: impl Fn(&Self) -> bool) -> Verdict<bool> {
        let end = self.now + span;
        while !done(self) {
            let Some(next) = self.events.first_entry().filter(|next| next.key().0 <= end) else {
                self.now = end;
                return Ok(false);
            };
            let ((at, _), (host, event)) = next.remove_entry();
            self.now = self.now.max(at);
            match event {
                Event::Boot => {
                    let (disk, clock) = (self.hosts[host].disk.clone(), self.clock(host));
                    self.hosts[host].machine = Some(self.stage.boot(host, disk, clock, &mut self.rng)?);
                    self.step(host, S::tick())?;
                }
                Event::Own(life, _) if life != self.hosts[host].life => {}
                Event::Own(_, input) | Event::Arrival(input) => self.step(host, input)?,
            }
        }
        Ok(true)
    }

    pub fn clock(&self, host: HostId) -> Time {
        self.now.shifted(self.hosts[host].skew)
    }

    /// Hands the host an input now, unless it is down.
    pub fn step(&mut self, host: HostId, input: Input<S>) -> Verdict {
        let clock = self.clock(host);
        let Host { machine: Some(machine), life, doomed, fuse, .. } = &mut self.hosts[host] else {
            return Ok(());
        };
        let (effects, life) = (Vec::from_iter(machine.step(clock, input)), *life);
        if let Some(Effect::Halt(cause)) = effects.iter().find(|effect| matches!(effect, Effect::Halt(_))) {
            self.stop(host);
            return self.stage.halted(host, cause.clone());
        }
        if effects.iter().any(|effect| matches!(effect, Effect::Persist(write) if S::is_critical(write))) {
            *doomed = fuse.take_if(|(left, _)| *left == 0).map(|(_, downtime)| downtime).or(*doomed);
            fuse.iter_mut().for_each(|(left, _)| *left -= 1);
        }
        let doomed = doomed.take();
        self.steps += 1;
        if let Some(downtime) = doomed {
            self.restart(host, downtime);
            if self.rng.random() {
                return Ok(());
            }
        }
        for effect in effects {
            match effect {
                Effect::Persist(write) => {
                    self.stage.wrote(host, &write);
                    self.hosts[host].disk.apply(write);
                }
                Effect::Send(to, message) => self.send(host, |id| id == to, &message, doomed.is_some())?,
                Effect::Broadcast(message) => self.send(host, |_| true, &message, doomed.is_some())?,
                Effect::Wake(at) => {
                    self.schedule(self.now + at.since(clock), host, Event::Own(life, S::tick()))
                }
                Effect::Run(job) => {
                    let (result, took) =
                        (self.stage.work(host, job, &mut self.rng), self.rng.random_range(1..80));
                    self.schedule(self.now + took, host, Event::Own(life, result));
                }
                Effect::Emit(output) => self.stage.emitted(self.now, host, output)?,
                Effect::Blame(fault) => self.stage.blamed(host, fault)?,
                Effect::Halt(_) => unreachable!("it was looked for first"),
            }
        }
        Ok(())
    }

    fn send(
        &mut self,
        from: HostId,
        is_for: impl Fn(RelayId) -> bool,
        message: &Message<S>,
        dying: bool,
    ) -> Verdict {
        for to in 0..self.hosts.len() {
            let id = self.hosts[to].id;
            if id == self.hosts[from].id || !is_for(id) || (dying && self.rng.random()) {
                continue;
            }
            let flight = Flight { from, to, delay: 0, message: message.clone() };
            for Flight { from, to, delay, message } in self.stage.transmit(self.now, flight, &mut self.rng)? {
                self.schedule(
                    self.now + delay,
                    to,
                    Event::Arrival(S::received(self.hosts[from].id, message)),
                );
            }
        }
        Ok(())
    }

    fn schedule(&mut self, at: Time, host: HostId, event: Event<S>) {
        self.scheduled += 1;
        self.events.insert((at, self.scheduled), (host, event));
    }
}
