//! SQL over the tables and the live rows. A query runs on another thread; a statement that writes
//! becomes one step of edits.

use crate::grid::{Answer, Grid};
use crate::style::{ERROR, FAINT, in_words};
use crate::work::Work;
use egui::{Id, Key, Modifiers, TextEdit, Ui};
use rowcast_author::Built;
use rowcast_store::Pack;
use rowcast_tables::{Code, Content, Information, Problem, Snapshot, counted};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const MOST_CELLS: usize = 2_000_000;
/// Between the runs of a query that is watched.
const INTERVAL: Duration = Duration::from_millis(200);

type Question = (String, Built, Option<Snapshot>);
/// With whether it has been cut short.
type Reply = Result<(Answer, bool), Problem>;

#[derive(Default)]
pub struct Console {
    sql: String,
    /// The last query, and when it was asked.
    asked: Option<(String, Instant)>,
    is_wanted: bool,
    is_watched: bool,
    is_running: bool,
    clerk: Option<(Sender<Question>, Receiver<Reply>)>,
    answer: Answer,
    verdict: Option<Result<String, Problem>>,
    grid: Grid,
}

fn clerk() -> (Sender<Question>, Receiver<Reply>) {
    let ((ask, questions), (reply, replies)) = (mpsc::channel::<Question>(), mpsc::channel());
    std::thread::spawn(move || {
        let mut known = None;
        questions.iter().try_for_each(|it| reply.send(answer(it, &mut known))).ok();
    });
    (ask, replies)
}

fn answer((sql, built, rows): Question, known: &mut Option<(Arc<Content>, Pack)>) -> Reply {
    let content = built.content.clone();
    let pack = known
        .take()
        .filter(|it| Arc::ptr_eq(&it.0, &content))
        .map_or_else(|| built.into_pack(), |it| Ok(it.1))?;
    let (pack, mut answer, mut is_cut) =
        (&mut known.insert((content.clone(), pack)).1, Answer::default(), false);
    let ended = pack.query(content.catalogue(), rows.as_ref(), &sql, |names, cells| {
        match cells {
            Some(cells) => answer.rows.push(cells.iter().map(|it| it.to_value()).collect()),
            None => answer.names = names.into(),
        }
        is_cut = answer.rows.len() * names.len() >= MOST_CELLS;
        if is_cut { Err(Problem::new(Code::Limit, "")) } else { Ok(()) }
    });
    ended.or_else(|it| if is_cut { Ok(()) } else { Err(it) }).map(|()| (answer, is_cut))
}

fn field_id() -> Id {
    Id::unique("sql")
}

impl Console {
    pub fn focus(ui: &Ui) {
        ui.memory_mut(|it| it.request_focus(field_id()));
    }

    pub fn is_busy(&self) -> bool {
        self.is_wanted || self.is_running
    }

    /// `live` is the build that is in play, or else the newest, with its world's rows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        live: Option<(&Built, Option<&Information>)>,
        has_keys: bool,
    ) {
        let is_typing = ui.memory(|it| it.has_focus(field_id()));
        let mut runs = (is_typing || has_keys)
            && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Enter));
        let hint = "SELECT key, x, z FROM init_block, or an INSERT, UPDATE or DELETE";
        egui::ScrollArea::vertical().max_height(90.0).min_scrolled_height(30.0).show(ui, |ui| {
            ui.add(
                TextEdit::multiline(&mut self.sql)
                    .id(field_id())
                    .code_editor()
                    .hint_text(hint)
                    .desired_rows(2)
                    .desired_width(f32::INFINITY),
            )
        });
        ui.horizontal_wrapped(|ui| {
            runs |= ui.button("Run").on_hover_text("Ctrl+Enter").clicked();
            ui.checkbox(&mut self.is_watched, "Watch")
                .on_hover_text("Run the query again and again");
            match &self.verdict {
                _ if self.is_busy() && !self.is_watched => {
                    drop(ui.colored_label(FAINT, "Running…"))
                }
                Some(Ok(words)) => drop(ui.colored_label(FAINT, words)),
                Some(Err(problem)) => drop(ui.colored_label(ERROR, in_words(problem))),
                None => {}
            }
        });
        if runs {
            self.run(work);
        }
        self.attend(ui, work, live);
        if self.grid.is_stale() {
            self.grid.list(&self.answer, (0..self.answer.rows.len() as u32).collect());
        }
        self.grid.show(ui, &self.answer, has_keys);
    }

    fn run(&mut self, work: &mut Work) {
        let Some(edits) = work.desk.edits_of(&self.sql) else {
            (self.asked, self.is_wanted) = (Some((self.sql.clone(), Instant::now())), true);
            return;
        };
        let first = |all: rowcast_tables::Problems| {
            all.into_iter()
                .find(Problem::is_error)
                .unwrap_or_else(|| Problem::new(Code::Sql, "it failed"))
        };
        let count = edits.as_ref().map_or(0, Vec::len);
        let done = edits.map_err(first).and_then(|it| work.try_edit("the SQL", it));
        (self.verdict, self.asked) = (
            Some(
                done.map(|_| format!("{}, as one step that can be undone", counted(count, "edit"))),
            ),
            None,
        );
    }

    fn attend(&mut self, ui: &Ui, work: &Work, live: Option<(&Built, Option<&Information>)>) {
        let (ask, replies) = self.clerk.get_or_insert_with(clerk);
        if let Ok(reply) = replies.try_recv() {
            let (answer, is_cut) = reply.as_ref().map_or((0, false), |it| (it.0.rows.len(), it.1));
            let notes = [
                (is_cut, ", and more that are not shown"),
                (work.desk.problems.has_errors(), ", of the last build that had no error"),
            ];
            let words = counted(answer, "row")
                + &String::from_iter(notes.iter().filter(|it| it.0).map(|it| it.1));
            let (answer, verdict) =
                reply.map_or_else(|it| (Answer::default(), Err(it)), |it| (it.0, Ok(words)));
            if answer.names != self.answer.names {
                self.grid = Grid::default();
            }
            self.grid.list(&answer, (0..answer.rows.len() as u32).collect());
            (self.answer, self.verdict, self.is_running) = (answer, Some(verdict), false);
        }
        let Some((sql, time)) = &mut self.asked else { return };
        self.is_wanted |= self.is_watched && !self.is_running && time.elapsed() > INTERVAL;
        if self.is_wanted && !self.is_running && work.desk.progress().is_none() {
            let question = live
                .map(|(built, info)| (sql.clone(), built.clone(), info.map(Information::snapshot)));
            (self.is_wanted, self.is_running, *time) =
                (false, question.is_some_and(|it| ask.send(it).is_ok()), Instant::now());
            if !self.is_running {
                self.verdict = Some(Err(Problem::new(
                    Code::Query,
                    "the game has errors, and has not been built",
                )));
            }
        }
        if self.is_wanted || self.is_running || self.is_watched {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
    }
}
