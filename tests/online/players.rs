//! Joining, leaving and returning; levels, endings and saves; and who sees which rows.

use super::net::{POOR, Weather};
use super::{Match, body_of, serve};
use crate::fixture::{Folder, assert_near};
use rowcast::internal;
use rowcast_sim::{Choice, ChoiceKind};
use rowcast_tables::Information;
use rowcast_tables::rows::{ConnectionState, ProgressOutcome};

fn rows(info: &Information, table: &str) -> usize {
    info.row_count(info.content().catalogue().find(table).unwrap())
}

fn names(info: &Information) -> Vec<&str> {
    info.players.iter().filter_map(|it| it.name.as_deref()).collect()
}

#[test]
fn a_games_own_tables_replicate_as_their_scopes_say() {
    let script = r#"on("joined", function(event)
        rows.insert(info_bag, { holder = info_player[event.player].name, item = "axe" })
        rows.insert(info_letter, { number = event.player, reader = event.player })
        rows.put(info_secret, { key = "the butler did it" })
        assert(event.instigator == info_player[event.player].body)
    end)"#;
    let folder =
        Folder::floor().schema(include_str!("../information.sql")).table("db_ware", "key\naxe");
    let mut play = Match::new(folder.script(script).game(), POOR, 0);
    play.net.air().overheard = Some(Vec::new());
    play.join(1, "Northern Dome");
    play.run(100);
    play.join(2, "northern dome");
    play.run(60);
    let tables = ["info_bag", "info_letter", "info_secret", "info_seat"];
    assert_eq!(tables.map(|it| rows(play.info(), it)), [2, 2, 1, 2]);
    for seat in &play.seats {
        assert_eq!(tables.map(|it| rows(seat.info(), it)), [2, 1, 0, 0]);
        assert_eq!(names(seat.info()), ["Northern Dome", "northern dome (2)"]);
    }
    play.assert_replicated();
    let overheard = play.net.air().overheard.take().unwrap();
    assert!(overheard.len() > 10_000 && !overheard.windows(7).any(|it| it == b"orthern"));
}

#[test]
fn one_who_leaves_is_in_nobodys_way_and_returns_with_all_that_they_had() {
    let folder = Folder::floor()
        .table("db_item", "key,keep\ngem,true")
        .room("init_spawn", "key,item,z\ngem,gem,-2")
        .room("init_trigger", "key,z,width,height,depth\nporch,-4,4,3,4");
    let mut play = Match::new(folder.game(), Weather::default(), 0);
    play.join(1, "one");
    play.seats[0].set("forward", 1.0);
    play.run(60);
    assert_eq!(play.info().visits.len(), 1);
    play.seats.clear();
    play.run(10);
    play.assert_logged("player 1 (one) has left");
    let left = body_of(play.info(), 1).clone();
    assert!(left.away && play.info().visits.is_empty());

    // Under the same name, another secret is another player.
    play.join(2, "one");
    play.seats[0].set("forward", 1.0);
    play.run(120);
    assert!(play.seats[0].number() == 2 && play.seats[0].body().position.z < left.position.z - 2.0);
    assert_near!(play.seats[0].body().position.x, 0.0, 1e-3);

    play.join(1, "one");
    play.run(30);
    assert_near!(play.seats[1].body().position, left.position, 0.02);
    assert_eq!(
        (play.seats[1].number(), play.info().inventories.nth(0).unwrap().body),
        (1, left.id)
    );
    assert_eq!(names(play.info()), ["one", "one (2)"]);
    assert!(play.seats[0].heard.contains(&"returned"));

    play.join(1, "one");
    play.run(10);
    assert!(
        play.seats[1].trouble().contains("joined from elsewhere") && !play.seats[2].body().away
    );
}

#[test]
fn a_client_whose_link_breaks_says_so_and_joins_again_by_itself() {
    let mut play = Match::new(Folder::floor().game(), POOR, 2);
    play.join(1, "one");
    play.net.air().weather.loss = 1.0;
    let state = |it: &Match| it.seats[0].info().connection.state;
    assert!(play.until(|it| state(it) == Some(ConnectionState::Waiting)) < 90);
    assert!(play.until(|it| state(it) == Some(ConnectionState::Lost)) < 6 * 60);
    assert!(
        play.seats[0].info().connection.report.starts_with("The server at 127.0.0.1:1 is lost")
    );
    play.run(600);
    assert!(body_of(play.info(), 1).away);
    play.net.air().weather = POOR;
    play.until(|it| state(it) == Some(ConnectionState::Playing));
    play.seats[0].set("forward", 1.0);
    play.run(60);
    assert!(body_of(play.info(), 1).position.z < -2.0 && play.info().players.len() == 1);
}

#[test]
fn all_follow_a_change_of_level_a_death_and_a_new_game() {
    let script = r#"
        on("pressed", { input = "use" }, function() verb.level({ to_level = "tower" }) end)
        on("pressed", { input = "reload" }, function() verb.damage({ amount = 500, target = world.body(2) }) end)
        on("clicked", function() verb.win() end)"#;
    let folder = (Folder::floor().table("init_level.more", "key\ntower").script(script))
        .table("init_block.tower", "key,level,y,width,depth\nroof,tower,49,20,20")
        .table("init_start.tower", "key,level,y\ntop,tower,50")
        .table("db_widget", "key,screen,kind\nend,pause,button")
        .table("db_setting", "server_ending\n1");
    let mut play = Match::new(folder.game(), POOR, 4);
    play.join(1, "one");
    play.join(2, "two");
    play.seats[0].set("use", 1.0);
    play.until(|it| it.seats[1].body().position.y > 1.0);
    assert_eq!(play.seats[1].info().progress.level, play.info().progress.level);
    assert_near!(body_of(play.seats[1].info(), 1).position.y, 50.0, 0.1);

    play.seats[0].set("reload", 1.0);
    play.until(|it| it.seats[1].body().died_at.is_some());
    play.until(|it| it.seats[1].body().died_at.is_none());
    let scores =
        |info: &Information| Vec::from_iter(info.players.iter().map(|it| (it.kills, it.deaths)));
    assert_eq!(scores(play.seats[0].info()), [(1, 0), (0, 1)]);

    play.seats[0].input = Default::default();
    play.seats[1].input.choices.push((1, Choice::new(ChoiceKind::Click, "end")));
    for outcome in [ProgressOutcome::Won, ProgressOutcome::Playing] {
        play.until(|it| it.seats.iter().all(|it| it.info().progress.outcome == outcome));
    }
    play.seats[1].set("forward", 1.0);
    play.run(60);
    let body = body_of(play.seats[0].info(), 2);
    assert!(body.position.y < 1.0 && body.position.z < -1.0, "{body:?}");
    assert_eq!((scores(play.info()), names(play.info())), (vec![(0, 0); 2], vec!["one", "two"]));
    play.assert_replicated();
}

#[test]
fn a_server_resumes_its_save_and_knows_its_players_again() {
    let folder = Folder::floor().room("init_start", "key,z\nsecond,9");
    let (mut play, save) = (Match::new(folder.game(), POOR, 6), folder.beside("world.save"));
    play.join(1, "one");
    play.join(2, "two");
    play.seats[1].set("left", 1.0);
    play.run(60);
    play.seats[1].set("left", 0.0);
    play.run(60);
    let place = body_of(play.info(), 2).position;
    play.served.save(save.as_ref(), internal::edition(&play.game).clone());
    play.served.saved(true).unwrap().unwrap();
    play.seats.remove(0);

    let world = internal::load(&play.game, save.as_ref()).unwrap().world;
    play.served = serve(&play.game, &play.net, world);
    play.until(|it| it.seats[0].guest.closure.is_some());
    play.until(|it| it.seats[0].guest.closure.is_none());
    play.assert_logged("player 2 (two) has returned");
    assert!(place.x < -3.0 && body_of(play.info(), 1).away);
    assert_near!(play.seats[0].body().position, place, 0.02);
}

#[test]
fn a_full_server_refuses_and_one_with_no_number_left_forgets_the_newest_of_the_absent() {
    let mut play = Match::new(
        Folder::floor().table("db_setting", "most_players\n1").game(),
        Weather::default(),
        0,
    );
    for number in 1..=255 {
        play.served.world.seat(number, &number.to_string(), None).unwrap();
        play.served.world.part(number).unwrap();
    }
    play.join(1, "one");
    play.knock(play.call(2, None));
    assert!(play.seats[1].trouble().contains("it is full"), "{}", play.seats[1].trouble());
    assert_eq!(
        (play.seats[0].number(), play.info().bodies.len(), play.info().seats.len()),
        (255, 255, 255)
    );
    assert_eq!(names(play.info())[253..], ["Player 254", "one"]);
}

#[test]
fn a_world_of_twenty_megabytes_is_joined_over_a_poor_link_while_another_plays() {
    let folder = Folder::floor()
        .schema("CREATE TABLE info_page (page INTEGER PRIMARY KEY, words TEXT) STRICT;");
    let mut play = Match::new(folder.game(), Weather::default(), 7);
    let (table, mut random) =
        (play.info().content().catalogue().find("info_page").unwrap(), fastrand::Rng::with_seed(0));
    play.join(1, "one");
    for page in 0..100_000_i64 {
        let words = String::from_iter((0..200).map(|_| random.alphanumeric()));
        play.served.world.info.put_row(table, &[page.into(), (*words).into()]).unwrap();
    }
    play.until(|it| rows(it.seats[0].info(), "info_page") > 0);
    play.net.air().weather = POOR;
    play.seats[0].set("forward", 1.0);
    play.seats[0].set("yaw", 45.0);
    let (start, snapshots) = (play.info().clock.tick, play.seats[0].guest.snapshots);
    play.join(2, "two");
    assert!(play.seats[1].guest.client.traffic().received > 20_000_000);
    let seconds = (play.info().clock.tick - start) as u64 / 60;
    assert!(seconds < 100 && play.seats[0].guest.snapshots - snapshots > 15 * seconds, "{seconds}");
    play.run(60);
    play.assert_replicated();
    assert_eq!(play.served.server.seated().len(), 2);
}

#[test]
fn one_who_is_slow_to_start_is_out_of_play_until_their_first_input_and_is_then_foreseen_exactly() {
    let mut play = Match::new(Folder::floor().game(), Weather { loss: 0.0, ..POOR }, 0);
    play.join(1, "one");
    let mut seat = play.seat(play.call(2, None));
    for _ in 0..130 * 60 {
        play.run(1);
        seat.shown = seat.guest.receive().unwrap().or(seat.shown);
        seat.shown.iter_mut().for_each(|it| seat.guest.stand_by(it).unwrap());
        seat.guest.client.transmit();
    }
    assert!(body_of(play.info(), 2).away && seat.trouble().is_empty());
    seat.set("back", 1.0);
    play.seats.push(seat);
    play.run(90);
    let (body, corrections) = (body_of(play.info(), 2), play.seats[1].guest.corrections);
    assert!(!body.away && body.position.z > 3.0 && corrections.largest < 0.01, "{corrections:?}");
}

#[test]
fn a_client_that_called_before_its_server_was_there_stays_once_it_has_joined() {
    let mut play = Match::new(Folder::floor().game(), Weather { loss: 1.0, ..POOR }, 0);
    play.knock(play.call(1, None));
    play.net.air().weather = POOR;
    play.seats[0].guest.call_again().unwrap();
    play.until(|it| it.seats[0].shown.is_some());
    play.run(300);
    assert_eq!(play.served.log.len(), 1, "{:?}", play.served.log);
}

#[test]
fn a_click_on_a_row_that_a_client_is_not_sent_does_nothing() {
    let script = r#"
        on("joined", function(event) rows.insert(info_letter, { number = info_player[event.player].number, reader = event.player }) end)
        on("clicked", function(event) print(event.row.number) end)"#;
    let folder = (Folder::floor().schema(include_str!("../information.sql")).script(script)).table(
        "db_widget",
        "key,screen,parent,kind,source\nmail,pause,,list,info_letter\nburn,,mail,button,",
    );
    let mut play = Match::new(folder.game(), Weather::default(), 0);
    play.join(1, "one");
    play.join(2, "two");
    for row in ["1", "2"] {
        let choice = Choice { row: Some(row.into()), ..Choice::new(ChoiceKind::Click, "burn") };
        play.seats[1].input.choices.push((1, choice));
    }
    play.run(30);
    assert_eq!(play.served.faults.printed, ["scripts/main.luau:3: 2"]);
}
