//! For tests: a minimal server that plays one hero through a world.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    Seed, Tick,
    combat::{ActorId, Arena, Cue, Encounter, Hero, Outcome},
    progress::{Deal, Refusal, Sheet},
    protocol::{Entered, Frame, Inputs, Notice, Own, Request, SNAPSHOT_EVERY, Status, Visit, Welcome},
    world::{Cell, Direction, Generator, Room, Tiles},
};

pub struct TestServer {
    pub arena: Arena,
    pub id: ActorId,
    /// The rooms won, in order.
    pub clears: Vec<Cell>,
    /// The rooms fallen in, in order.
    pub falls: Vec<Cell>,
    /// Every deal asked for, and its answer.
    pub deals: Vec<(Deal, Result<(), Refusal>)>,
    /// Every cue of this visit.
    pub cues: Vec<Cue>,
    seed: Seed,
    rooms: BTreeMap<Cell, Room>,
    visit: Visit,
    last_input: u64,
    acknowledged: Tick,
    frames: VecDeque<Frame>,
    last_status: Status,
    notices: Vec<Notice>,
}

impl TestServer {
    pub fn new(seed: Seed) -> TestServer {
        let sheet = Sheet::new("Ada".parse().unwrap());
        let mut server = TestServer {
            arena: Arena::new(Tiles::walled(3, 3), seed),
            id: ActorId::default(),
            clears: Vec::new(),
            falls: Vec::new(),
            deals: Vec::new(),
            cues: Vec::new(),
            seed,
            rooms: BTreeMap::new(),
            visit: Visit::default(),
            last_input: 0,
            acknowledged: Tick(0),
            frames: VecDeque::new(),
            last_status: Status::default(),
            notices: vec![Notice::Welcome(Welcome::new(sheet.name.clone(), seed, 1.0))],
        };
        server.place(Hero::new(sheet), None);
        server
    }

    pub fn hero(&self) -> &Hero {
        self.arena.hero(self.id).unwrap()
    }

    pub fn sheet(&self) -> &Sheet {
        self.hero().sheet()
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        self.arena.hero_mut(self.id).unwrap().sheet_mut()
    }

    /// Takes the hero to the next room.
    pub fn travel(&mut self, way: Direction) {
        assert!(self.rooms[&self.sheet().cell].sockets.contains(way) && !self.hero().is_held());
        let mut hero = self.arena.leave(self.id).unwrap();
        let cell = hero.sheet().cell.step(way).unwrap();
        hero.sheet_mut().arrive(cell);
        self.place(hero, Some(way));
    }

    pub(super) fn inputs(&mut self, packet: Inputs) {
        if packet.visit == self.visit {
            self.acknowledged = self.acknowledged.max(packet.snapshot);
        }
        for (number, input) in (packet.first..).zip(packet.inputs) {
            if number > self.last_input {
                self.last_input = number;
                self.arena.act(self.id, if packet.visit == self.visit { input } else { input.interact(false) });
                self.apply_outcomes();
            }
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            Request::Pick { card, exit, visit } => {
                if self.sheet_mut().pick(card) && visit == self.visit {
                    exit.into_iter().for_each(|way| self.travel(way));
                }
            }
            Request::Draft { choice, serial, exit, visit } => {
                if self.sheet_mut().choose(choice, serial) && visit == self.visit {
                    exit.into_iter().for_each(|way| self.travel(way));
                }
            }
            Request::Restart => {
                if self.sheet_mut().restart() {
                    let hero = self.arena.leave(self.id).unwrap();
                    self.place(hero, None);
                }
            }
            Request::Eat => assert!(self.sheet_mut().eat()),
            Request::Deal(deal) => {
                let room = &self.rooms[&self.sheet().cell];
                let dealt = self.arena.hero_mut(self.id).unwrap().deal(deal, room);
                self.deals.push((deal, dealt));
                if let (Deal::Travel(cell), Ok(())) = (deal, dealt) {
                    let mut hero = self.arena.leave(self.id).unwrap();
                    hero.sheet_mut().arrive(cell);
                    self.place(hero, Some(Direction::North));
                }
            }
            other => panic!("no test asks for {other:?}"),
        }
    }

    /// One tick, and its snapshot if one is due.
    pub(super) fn step(&mut self) -> Option<Vec<u8>> {
        self.arena.step();
        self.apply_outcomes();
        self.cues.extend(self.arena.drain_cues());
        let status = Status::of(self.hero(), &self.arena);
        if status != self.last_status {
            self.last_status = status.clone();
            self.notices.push(Notice::Status(status));
        }
        self.arena.now().0.is_multiple_of(SNAPSHOT_EVERY).then(|| self.snapshot())
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn snapshot(&mut self) -> Vec<u8> {
        let frame = Frame::of(&self.arena.scene());
        let baseline = self.frames.iter().find(|frame| frame.tick() == self.acknowledged);
        let cues = self.cues.iter().rev().take_while(|cue| cue.tick > self.acknowledged);
        let bytes = Own::of(self.hero(), &self.arena, self.visit, self.last_input).snapshot(&frame, baseline, cues);
        self.frames.truncate(31);
        self.frames.push_front(frame);
        bytes
    }

    fn apply_outcomes(&mut self) {
        self.sheet_mut().recover_pile();
        let cell = self.sheet().cell;
        let name = self.sheet().name.clone();
        for outcome in self.arena.take_outcomes() {
            match outcome {
                Outcome::Exit(id, way) if id == self.id => self.travel(way),
                Outcome::Fell(id) if id == self.id => self.falls.push(cell),
                Outcome::Interacted(id) if id == self.id => {
                    self.arena.hero_mut(id).unwrap().sheet_mut().light(&self.rooms[&cell]);
                }
                Outcome::Cleared(_) => {
                    self.clears.push(cell);
                    self.rooms.get_mut(&cell).unwrap().cleared_by = vec![name.clone()];
                    self.notices.push(Notice::Cleared(cell, vec![name.clone()]));
                }
                _ => {}
            }
        }
    }

    fn place(&mut self, hero: Hero, via: Option<Direction>) {
        let cell = hero.sheet().cell;
        let seed = self.seed;
        let room = self.rooms.entry(cell).or_insert_with(|| Generator::new(seed).room(cell, &Default::default()));
        let room = room.clone();
        let position = via.map_or(hero.sheet().position, |way| room.arrival(way.opposite()));
        let encounter = Encounter::of(&room).filter(|_| hero.sheet().owes(&room));

        self.arena = Arena::of(&room, seed.at(cell).mix(hero.sheet().run.into()));
        self.id = self.arena.enter(hero, position, -position);
        encounter.into_iter().for_each(|encounter| self.arena.engage(self.id, encounter));
        self.visit = self.visit.next();
        self.acknowledged = Tick(0);
        self.frames = [].into();
        self.cues = Vec::new();

        let entered = Entered::new(self.visit, self.hero(), &self.arena, room);
        self.last_status = entered.status.clone();
        self.notices.push(Notice::Entered(Box::new(Entered { via, last_input: self.last_input, ..entered })));
    }
}
