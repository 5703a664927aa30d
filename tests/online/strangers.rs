//! Those who lack the key or the game, and ends that say what they should not.

use super::net::{POOR, Weather, address, mutate};
use super::{KEY, Match, SERVER, body_of, version};
use crate::fixture::{Folder, rounds, sample};
use fastrand::Rng;
use rowcast::{Code, Game};
use rowcast_online::{Arrival, Call, Closure, Command, Header, Hello, Identity, JoinKey, Link};
use rowcast_online::{PeerId, Pick, Reason, Steering, encode};
use rowcast_tables::Ledger;

/// A client that says what the test tells it to.
struct Puppet(Link, PeerId);

impl Puppet {
    /// `hello` alters a good one.
    fn new(play: &mut Match, who: u8, hello: impl FnOnce(Hello) -> Vec<u8>) -> Puppet {
        let link = play.link();
        let peer = link.call(address(SERVER)).unwrap();
        let opened = (0..100).find_map(|_| {
            link.transmit();
            play.run(1);
            link.receive().pop()
        });
        let Some((_, Arrival::Opened(_, secret))) = opened else { panic!("no connection") };
        let identity = Identity::new(&[who; 32]).unwrap();
        link.send(
            peer,
            vec![hello(Hello::new(&secret, Some(&KEY), &identity, version(&play.game))).into()],
        );
        link.transmit();
        play.run(1);
        Puppet(link, peer)
    }

    fn seated(play: &mut Match, who: u8) -> Puppet {
        Puppet::new(play, who, |it| encode(&it))
    }

    fn steer(&self, first: u64, commands: Vec<Command>) {
        self.say(encode(&Steering { seen: 0, first, commands }));
    }

    fn say(&self, bytes: Vec<u8>) {
        self.0.send_datagram(self.1, bytes);
        self.0.transmit();
    }

    /// Why it has been closed, within a few ticks.
    fn fate(&self, play: &mut Match) -> Option<Closure> {
        (0..8).find_map(|_| {
            self.0.transmit();
            play.run(1);
            self.0.receive().into_iter().find_map(|it| match it.1 {
                Arrival::Closed(closure) => Some(closure),
                _ => None,
            })
        })
    }
}

fn calm(game: Game) -> Match {
    Match::new(game, Weather::default(), 0)
}

fn command(play: &Match, values: &[(&str, f32)]) -> Command {
    let index =
        |key| play.info().content().input_actions.find(key).map_or(9999, |it| it.index() as u32);
    Command { values: values.iter().map(|it| (index(it.0), it.1)).collect(), picks: Vec::new() }
}

#[test]
fn only_a_holder_of_the_key_joins_and_no_other_learns_what_is_played() {
    let mut play = calm(Folder::floor().game());
    let other = version(&Folder::level().game());
    for (key, words) in
        [(None, "takes the server's key"), (Some(JoinKey([2; 32])), "not the server's")]
    {
        let at = play.knock(Call { key, version: other.clone(), ..play.call(1, None) });
        let problem = play.seats[at].guest.problem().unwrap();
        assert!(problem.code == Code::Key && problem.message.contains(words), "{problem}");
    }
    assert!(play.info().players.is_empty());
}

#[test]
fn other_content_is_refused_with_both_versions_named() {
    let mut play = calm(Folder::floor().game());
    let newer = Folder::floor().with("game.toml", "id = 'test'\ntitle = 'Test'\nversion = '2.5'\n");
    play.knock(Call { version: version(&newer.game()), ..play.call(1, None) });
    let problem = play.seats[0].guest.problem().unwrap();
    assert_eq!(problem.code, Code::Version);
    for words in ["the server has Test 1 (content ", "the client has Test 2.5 (content "] {
        assert!(problem.message.contains(words), "{problem}");
        play.assert_logged(words);
    }
}

#[test]
fn a_hello_of_another_connection_or_with_anothers_identity_poses_as_nobody() {
    let (mut play, mut overheard) = (calm(Folder::floor().game()), None);
    let first = Puppet::new(&mut play, 1, |it| encode(overheard.insert(it)));
    let overheard = overheard.unwrap();
    let replayed = Puppet::new(&mut play, 2, |_| encode(&overheard));
    assert_eq!(replayed.fate(&mut play).unwrap().reason, Reason::Key);
    let forged =
        Puppet::new(&mut play, 2, |it| encode(&Hello { identity: overheard.identity, ..it }));
    assert!(forged.fate(&mut play).unwrap().words.contains("signature"));
    for name in ["", " one", "o\u{200b}ne", "one\n", &"o".repeat(25)] {
        let named =
            Puppet::new(&mut play, 2, |it| encode(&Hello { name: Some(name.into()), ..it }));
        assert!(named.fate(&mut play).unwrap().words.contains("a name has"), "{name:?}");
    }
    let bloated = Puppet::new(&mut play, 2, |it| [encode(&it), vec![0; 9000]].concat());
    assert!(bloated.fate(&mut play).unwrap().words.contains("too large"));
    assert_eq!((first.fate(&mut play), play.info().players.len()), (None, 1));
}

#[test]
fn invalid_oversized_and_flooding_input_removes_its_sender_and_nobody_else() {
    let mut play = calm(Folder::floor().game());
    play.join(1, "honest");
    let pick = |action: &str| Pick { action: action.into(), value: 1.0, row: None };
    let picks = |picks: Vec<Pick>| Command { values: Vec::new(), picks };
    let steering = |first, commands| vec![encode(&Steering { seen: 0, first, commands })];
    let one = |command| steering(0, vec![command]);
    for (datagrams, words) in [
        (one(command(&play, &[("forward", 2.0)])), "from 0 to 1"),
        (one(command(&play, &[("yaw", f32::NAN)])), "finite"),
        (one(command(&play, &[("pause", 1.0)])), "belongs to the interface"),
        (one(command(&play, &[("fly", 1.0)])), "no such action"),
        (one(picks(vec![pick("save:game")])), "no such choice"),
        (one(picks(vec![pick("click:nothing")])), "no such choice"),
        (one(picks(vec![pick("close:pause"); 3])), "too many choices"),
        (one(command(&play, &[("forward", 1.0); 223])), "too large"),
        (steering(5, Vec::new()), "skipped"),
        (steering(0, vec![Command::default(); 200]), "faster than time"),
        (vec![vec![0xff; 40]], "could not be read"),
        (vec![steering(0, Vec::new()).concat(); 400], "too many messages"),
    ] {
        let puppet = Puppet::seated(&mut play, 2);
        datagrams.into_iter().for_each(|it| puppet.say(it));
        let closure = puppet.fate(&mut play).unwrap_or_else(|| panic!("{words}"));
        assert!(closure.reason == Reason::Removed && closure.words.contains(words), "{closure:?}");
        play.run(1);
        assert!(body_of(play.info(), 2).away && body_of(play.info(), 2).velocity.length() == 0.0);
    }
    assert_eq!((play.seats[0].trouble(), play.served.server.seated().len()), (String::new(), 1));
}

#[test]
fn sending_input_faster_neither_moves_nor_fires_faster() {
    let folder = (Folder::floor().room("init_start", "key,x\nsecond,9"))
        .table("db_weapon", "key,attack,interval,magazine\ngun,instant,0.25,100")
        .table("db_item", "key,weapon,keep\ngun,gun,true")
        .table("init_inventory", "item\ngun");
    let mut play = calm(folder.game());
    let puppets = [1, 2].map(|it| Puppet::seated(&mut play, it));
    for tick in 0..100 {
        for (haste, puppet) in (1..).zip(&puppets) {
            let press = |at: u64| command(&play, &[("forward", 1.0), ("fire", (at % 2) as f32)]);
            puppet.steer(tick * haste, (tick * haste..(tick + 1) * haste).map(press).collect());
            puppet.0.receive();
        }
        play.run(1);
    }
    let [honest, hasty] = [1, 2].map(|it| body_of(play.info(), it));
    let loaded = Vec::from_iter(play.info().inventories.iter().map(|it| it.loaded));
    assert!(honest.position.z < -6.0 && hasty.position.z >= honest.position.z - 1e-3);
    assert!(loaded[0] < 97 && loaded[1] == loaded[0], "{loaded:?}");
}

#[test]
fn damaged_packets_change_nothing() {
    let mut play = Match::new(Folder::floor().game(), Weather { damage: 0.5, ..POOR }, 1);
    play.join(1, "one");
    play.join(2, "two");
    play.seats[0].set("left", 1.0);
    play.run(600);
    assert!(body_of(play.seats[1].info(), 1).position.x < -30.0);
    assert_eq!(play.served.server.seated().len(), 2);
    play.assert_replicated();
}

#[test]
fn mutated_hellos_and_input_never_stop_a_server() {
    let (mut play, mut fates) = (calm(Game::open(sample("outpost")).unwrap()), [0; 2]);
    for seed in 0..rounds(150) {
        let random = &mut Rng::with_seed(seed);
        let puppet = Puppet::new(&mut play, 1, |it| {
            let mut bytes = encode(&it);
            (0..u8::from(seed % 4 == 0)).for_each(|_| mutate(&mut bytes, random));
            bytes
        });
        let mut said =
            command(&play, &[("forward", 1.0), ("yaw", 3e38), ("pitch", 9.0), ("fire", 1.0)]);
        said.picks.push(Pick {
            action: "click:shop_buy".into(),
            value: 1.0,
            row: Some("plate".into()),
        });
        let mut bytes = encode(&Steering {
            seen: play.served.server.published(),
            first: 0,
            commands: vec![said],
        });
        mutate(&mut bytes, random);
        puppet.say(bytes);
        fates[usize::from(puppet.fate(&mut play).is_some())] += 1;
    }
    assert!(!fates.contains(&0), "{fates:?}");
    play.join(2, "honest");
}

/// The snapshots are of real play, and come over a good connection.
#[test]
fn mutated_snapshots_never_crash_a_client_and_a_server_without_the_key_is_refused() {
    let mut play = calm(Game::open(sample("outpost")).unwrap());
    play.join(1, "one");
    ["forward", "fire"].into_iter().for_each(|it| play.seats[0].set(it, 1.0));
    let (mut ledger, player) = (
        Ledger::new(play.info().content().clone(), 0).unwrap(),
        play.info().players.nth(0).unwrap().id,
    );
    play.run(80);
    let snapshots = Vec::from_iter((0..6).map(|base| {
        play.run(3);
        ledger.record(play.info());
        let base = (base > 0).then_some(base);
        let (shared, own) = ledger.write(base, &[player]);
        let header = Header { number: ledger.number(), base, player: 1, ..Header::default() };
        [encode(&header), shared, own.concat()].concat()
    }));
    let (liar, mut fates) = (Link::listening(play.net.port(999), 1000.0).unwrap(), [0; 2]);
    for seed in 0..rounds(120) {
        let (random, insists) = (&mut Rng::with_seed(seed), seed == 0);
        let call = Call { server: address(999), insists, ..play.call(1, None) };
        let mut seat = play.seat(call);
        let hello = (0..100).find_map(|_| {
            play.pass_time();
            seat.tick();
            let hello = liar.receive().into_iter().find(|it| matches!(it.1, Arrival::Message(_)));
            liar.transmit();
            hello
        });
        let (peer, fault) = (hello.unwrap().0, random.usize(..snapshots.len()));
        for (at, mut bytes) in snapshots.iter().cloned().enumerate() {
            (0..u8::from(at == fault && !insists)).for_each(|_| mutate(&mut bytes, random));
            liar.send(peer, vec![bytes.into()]);
            for _ in 0..3 {
                liar.transmit();
                play.pass_time();
                seat.tick();
                liar.receive();
            }
        }
        assert!(!insists || seat.trouble().contains("does not hold the key"), "{}", seat.trouble());
        fates[usize::from(seat.guest.closure.is_some())] += 1;
    }
    assert!(fates[0] > 5 && fates[1] > 5, "{fates:?}");
}
