//! A timed network of machines of any one kind. It has no faults of its own.
//!
//! Each node is one CPU. It takes messages and ticks in order of arrival, runs a job only when none
//! is waiting, and is never interrupted. Every task is executed, and the node's clock advances by the
//! CPU time that it took, decoding and encoding included. What a task sends leaves when it ends.
//!
//! Bandwidth is unlimited, delays are constant, disks are instant and the transport costs nothing.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
    rc::Rc,
};

use ostraka_crypto::encoding::Format;
use ostraka_machine::{Effect, Machine, RelayId, Time};
use ostraka_sim::disk::Disk;

use crate::{Micros, Outcome, regions::delay};

type Input<D> = <<D as Driver>::Machine as Machine>::Input;
type Message<D> = <<D as Driver>::Machine as Machine>::Message;
type Job<D> = <<D as Driver>::Machine as Machine>::Job;
type Output<D> = <<D as Driver>::Machine as Machine>::Output;

/// What a node runs around its machine. All of it is charged to that node.
pub trait Driver {
    type Machine: Machine<Message: Format>;

    fn boot(&mut self, node: RelayId, disk: Rc<Disk>, now: Time) -> Outcome<Self::Machine>;
    fn tick() -> Input<Self>;
    fn received(from: RelayId, message: Message<Self>) -> Input<Self>;
    fn work(&mut self, node: RelayId, job: Job<Self>) -> Outcome<Input<Self>>;
}

/// What a node has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Micros,
    pub messages: u64,
    pub sent_bytes: u64,
}

enum Task<D: Driver> {
    Tick,
    Message(RelayId, Rc<[u8]>),
    Job(Job<D>),
}

pub struct Node<D: Driver> {
    pub usage: Usage,
    /// Each with the time since the start.
    pub outputs: Vec<(Micros, Output<D>)>,
    /// None until its first tick.
    machine: Option<D::Machine>,
    disk: Rc<Disk>,
    /// When its CPU is next free.
    clock: Micros,
    /// By time of arrival, then in the order posted.
    inbox: BTreeMap<(Micros, u64), Task<D>>,
    jobs: VecDeque<Job<D>>,
}

impl<D: Driver> Node<D> {
    fn next_start(&self) -> Option<Micros> {
        if !self.jobs.is_empty() {
            return Some(self.clock);
        }
        self.inbox.first_key_value().map(|(&(arrival, _), _)| arrival.max(self.clock))
    }

    fn next_task(&mut self) -> Option<Task<D>> {
        match self.inbox.first_entry().filter(|next| next.key().0 <= self.clock) {
            Some(next) => Some(next.remove()),
            None => self.jobs.pop_front().map(Task::Job),
        }
    }
}

/// What a task leaves to be done at its end.
struct Aftermath<D: Driver> {
    sends: Vec<(RelayId, Rc<[u8]>)>,
    wakes: Vec<Time>,
    outputs: Vec<Output<D>>,
}

pub struct Network<'a, D: Driver> {
    pub driver: D,
    /// By id.
    pub nodes: Vec<Node<D>>,
    /// What the machines' clocks read at the start.
    epoch: Time,
    cpu_time: &'a dyn Fn() -> Micros,
    posted: u64,
    /// When each node starts its next task, among times that no longer hold.
    starts: BinaryHeap<Reverse<(Micros, RelayId)>>,
}

impl<'a, D: Driver> Network<'a, D> {
    /// All nodes boot at the start.
    pub fn new(driver: D, nodes: RelayId, epoch: Time, cpu_time: &'a dyn Fn() -> Micros) -> Self {
        let node = |_| Node {
            usage: Usage::default(),
            outputs: Vec::new(),
            machine: None,
            disk: Rc::default(),
            clock: 0,
            inbox: [((0, 0), Task::Tick)].into(),
            jobs: VecDeque::new(),
        };
        let starts = (0..nodes).map(|id| Reverse((0, id))).collect();
        Self { driver, nodes: (0..nodes).map(node).collect(), epoch, cpu_time, posted: 0, starts }
    }

    /// Runs every task that starts by this time. Returns whether the network has fallen silent.
    pub fn run_until(&mut self, end: Micros) -> Outcome<bool> {
        // The earliest task first: no later one can send it anything.
        while let Some(&Reverse((start, id))) = self.starts.peek() {
            let holds = self.nodes[usize::from(id)].next_start() == Some(start);
            if holds && start > end {
                return Ok(false);
            }
            self.starts.pop();
            if holds {
                self.run(id, start)?;
            }
        }
        Ok(true)
    }

    /// The mean over all nodes.
    pub fn mean(&self, figure: impl Fn(&Node<D>) -> u64) -> f64 {
        self.nodes.iter().map(figure).sum::<u64>() as f64 / self.nodes.len() as f64
    }

    fn run(&mut self, id: RelayId, start: Micros) -> Outcome {
        let node = &mut self.nodes[usize::from(id)];
        node.clock = start;
        let task = node.next_task().ok_or("no task is due")?;

        let before = (self.cpu_time)();
        let Aftermath { sends, wakes, outputs } = self.execute(id, self.epoch + start / 1_000, task)?;
        let took = (self.cpu_time)() - before;

        let (node, end) = (&mut self.nodes[usize::from(id)], start + took);
        node.clock = end;
        node.usage.cpu += took;
        node.usage.messages += sends.len() as u64;
        node.usage.sent_bytes += sends.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>();
        node.outputs.extend(outputs.into_iter().map(|output| (end, output)));
        self.starts.extend(node.next_start().map(|start| Reverse((start, id))));
        for (to, bytes) in sends {
            self.post(to, end + delay(id, to), Task::Message(id, bytes));
        }
        for at in wakes {
            self.post(id, end.max(at.since(self.epoch) * 1_000), Task::Tick);
        }
        Ok(())
    }

    /// The part of a task that is charged.
    fn execute(&mut self, id: RelayId, now: Time, task: Task<D>) -> Outcome<Aftermath<D>> {
        let others = (0..self.nodes.len() as RelayId).filter(|&other| other != id);
        let node = &mut self.nodes[usize::from(id)];
        let machine = match &mut node.machine {
            Some(machine) => machine,
            empty => empty.insert(self.driver.boot(id, Rc::clone(&node.disk), now)?),
        };
        let input = match task {
            Task::Tick => D::tick(),
            Task::Message(from, bytes) => D::received(from, Format::from_bytes(&bytes)?),
            Task::Job(job) => self.driver.work(id, job)?,
        };
        let mut after = Aftermath { sends: Vec::new(), wakes: Vec::new(), outputs: Vec::new() };
        for effect in machine.step(now, input) {
            match effect {
                Effect::Persist(write) => node.disk.apply(write),
                Effect::Send(to, message) => after.sends.push((to, message.to_bytes().into())),
                Effect::Broadcast(message) => {
                    let bytes: Rc<[u8]> = message.to_bytes().into();
                    after.sends.extend(others.clone().map(|to| (to, Rc::clone(&bytes))));
                }
                Effect::Wake(at) => after.wakes.push(at),
                Effect::Run(job) => node.jobs.push_back(job),
                Effect::Emit(output) => after.outputs.push(output),
                Effect::Blame(fault) => return Err(format!("node {id} found {fault:?}").into()),
                Effect::Halt(cause) => return Err(format!("node {id} halted: {cause}").into()),
            }
        }
        Ok(after)
    }

    fn post(&mut self, to: RelayId, arrival: Micros, task: Task<D>) {
        self.posted += 1;
        let node = &mut self.nodes[usize::from(to)];
        let before = node.next_start();
        node.inbox.insert((arrival, self.posted), task);
        let sooner = node.next_start().filter(|start| Some(*start) != before);
        self.starts.extend(sooner.map(|start| Reverse((start, to))));
    }
}
