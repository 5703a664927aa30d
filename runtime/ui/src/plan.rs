//! The formulas of widgets and screens, read once for a game's content.

use rowcast_tables::formula::{Context, Formula, Template};
use rowcast_tables::rows::{Screen, Style, Widget};
use rowcast_tables::{Cell, Code, Content, Id, Problem, Problems, Scope, TableId};
use std::sync::Arc;

pub struct Plan {
    pub content: Arc<Content>,
    /// By widget.
    pub parts: Vec<Part>,
    /// By screen: its condition, and the widgets that lie on it, in order.
    pub screens: Vec<(Option<Formula>, Vec<Id<Widget>>)>,
    /// Whatever could not be read is left out of the plan.
    pub problems: Problems,
}

pub enum Words {
    Key(Box<str>),
    Own(Template),
}

#[derive(Default)]
pub struct Part {
    /// In order.
    pub children: Vec<Id<Widget>>,
    pub style: Option<Id<Style>>,
    /// The table that a list goes over.
    pub table: Option<TableId>,
    /// Whether it is a list whose chosen row some widget names.
    pub is_chosen_from: bool,
    pub source: Option<Formula>,
    pub filter: Option<Formula>,
    pub sort: Vec<(Formula, bool)>,
    pub text: Option<Words>,
    pub tooltip: Option<Words>,
    pub parameters: Vec<(Box<str>, Formula)>,
    pub value: Option<Formula>,
    pub least: Option<Formula>,
    pub most: Option<Formula>,
    pub condition: Option<Formula>,
    pub enabled: Option<Formula>,
    pub opacity: Option<Formula>,
    pub follows: Option<Formula>,
    pub becomes: Option<Formula>,
}

/// Puts a problem at a cell, whatever place it had.
pub fn at(mut problem: Problem, (table, key, column): (&str, &str, &str)) -> Problem {
    problem.place = Box::default();
    problem.table(table).key(key.into()).column(column)
}

pub fn is_text(content: &Content, key: &str) -> bool {
    let table = content.catalogue().find("db_text").ok();
    let has = |table, language| content.find(table, &[Cell::Text(key), Cell::Text(language)]);
    table.is_some_and(|table| content.languages.keys().any(|it| has(table, it).is_some()))
}

impl Plan {
    pub fn new(content: Arc<Content>) -> Plan {
        let mut problems = Problems::default();
        let mut parts: Vec<_> =
            content.widgets.iter().map(|(id, _)| Part::new(&content, id, &mut problems)).collect();
        let screen = |(id, row): (_, &Screen)| {
            let read = row.condition.as_ref().map(|it| {
                let place = ("db_screen", content.screens.key(id), "condition");
                Formula::new(it, Context::of_frame(&content, None)).map_err(|it| at(it, place))
            });
            (read.and_then(|it| problems.keep(it)), Vec::new())
        };
        let mut screens: Vec<_> = content.screens.iter().map(screen).collect();
        let mut widgets: Vec<_> = content.widgets.iter().collect();
        widgets.sort_by_key(|(_, row)| row.number);
        for (id, row) in widgets {
            match (misplacement(&content, id), row.parent, row.screen) {
                (Some(why), ..) => {
                    let place = ("db_widget", content.widgets.key(id), "parent");
                    problems.push(at(Problem::new(Code::Widget, why), place));
                }
                (_, Some(parent), _) => parts[parent.index()].children.push(id),
                (.., Some(screen)) => screens[screen.index()].1.push(id),
                _ => {}
            }
        }
        let mut lists = Vec::new();
        parts.iter().flat_map(Part::formulas).for_each(|it| it.lists(&mut lists));
        for list in Vec::from_iter(lists.into_iter().filter_map(|it| content.widgets.find(it))) {
            parts[list.index()].is_chosen_from = true;
        }
        Plan { content, parts, screens, problems }
    }

    pub fn part(&self, widget: Id<Widget>) -> &Part {
        &self.parts[widget.index()]
    }

    pub fn style_of(&self, widget: Id<Widget>) -> Option<&Style> {
        self.part(widget).style.map(|it| &self.content.styles[it])
    }

    /// The list that it is, or lies in.
    pub fn list_round(&self, widget: Id<Widget>) -> Option<Id<Widget>> {
        self.content.lineage(widget).find(|&it| self.content.widgets[it].is_list())
    }
}

/// Whether it names a cell that the interface may write.
pub fn can_be_set(content: &Content, formula: &Formula) -> bool {
    formula.column().is_some_and(|(table, column)| {
        let table = &content.catalogue()[table];
        let is_users = !table.is_engines() || table.name == "info_preference";
        table.scope == Scope::Local && is_users && !table.key().contains(&column)
    })
}

fn misplacement(content: &Content, widget: Id<Widget>) -> Option<String> {
    let (row, above) = (&content.widgets[widget], || content.lineage(widget).skip(1));
    if above().any(|it| it == widget) {
        return Some("the widget lies inside itself".into());
    }
    if above().last().is_some_and(|it| content.widgets[it].parent.is_some()) {
        return Some(format!("widgets can lie only {} deep", Widget::DEEPEST));
    }
    if row.is_list() && above().any(|it| content.widgets[it].is_list()) {
        return Some("a list cannot lie inside another".into());
    }
    let screen = content.screen_of(widget).filter(|&it| row.screen.is_some_and(|own| own != it))?;
    Some(format!("its parent is on another screen, {:?}", content.screens.key(screen)))
}

/// Reads the cells of one widget.
struct Cells<'a> {
    key: &'a str,
    problems: &'a mut Problems,
}

impl Cells<'_> {
    fn read<T>(
        &mut self,
        (column, text): (&str, &Option<Box<str>>),
        read: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let read = read(text.as_ref()?).map_err(|it| at(it, ("db_widget", self.key, column)));
        self.problems.keep(read)
    }
}

impl Part {
    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let Part { source, filter, value, least, most, condition, enabled, opacity, .. } = self;
        let cells = [source, filter, value, least, most, condition, enabled, opacity];
        let templates = [&self.text, &self.tooltip].into_iter().filter_map(|it| match it {
            Some(Words::Own(template)) => Some(template.formulas()),
            _ => None,
        });
        (cells.into_iter().chain([&self.follows, &self.becomes]).flatten())
            .chain(self.sort.iter().map(|it| &it.0))
            .chain(self.parameters.iter().map(|it| &it.1))
            .chain(templates.flatten())
    }

    fn new(content: &Content, id: Id<Widget>, problems: &mut Problems) -> Part {
        let row = &content.widgets[id];
        let mut cells = Cells { key: content.widgets.key(id), problems };
        let style = row.style.or_else(|| content.styles.find(row.kind.word()));
        let mut part = Part { style, ..Part::default() };
        let outer = Context::of_frame(content, row.parent.and_then(|it| content.row_table_in(it)));
        let inner = Context::of_frame(content, content.row_table_in(id));
        if row.is_list() {
            part.table = cells.read(("source", &row.source), |it| listed_table(content, it));
        } else {
            part.source = cells.read(("source", &row.source), |it| row_formula(it, outer));
        }
        // Under a source that is wrong, every mention of a row would be as well.
        if inner.row.is_none() && content.lineage(id).any(|it| content.widgets[it].source.is_some())
        {
            return part;
        }
        let own = if row.is_list() { outer } else { inner };
        let mut formula = |cell| cells.read(cell, |it| Formula::new(it, own));
        part.value = formula(("value", &row.value));
        part.least = formula(("least", &row.least));
        part.most = formula(("most", &row.most));
        part.condition = formula(("condition", &row.condition));
        part.enabled = formula(("enabled", &row.enabled));
        part.opacity = formula(("opacity", &row.opacity));
        part.follows = formula(("follows", &row.follows));
        part.becomes = formula(("becomes", &row.becomes));
        part.filter = cells.read(("filter", &row.filter), |it| Formula::new(it, inner));
        part.sort =
            cells.read(("sort", &row.sort), |it| Formula::ordering(it, inner)).unwrap_or_default();
        let parameters = cells.read(("parameters", &row.parameters), |it| Formula::named(it, own));
        part.parameters = parameters.unwrap_or_default();
        let words = |text: &str| match is_text(content, text) {
            true => Ok(Words::Key(text.into())),
            false => {
                let takes_parameters = row.parameters.is_some();
                Template::new(text, Context { takes_parameters, ..own }).map(Words::Own)
            }
        };
        part.text = cells.read(("text", &row.text), words);
        part.tooltip = cells.read(("tooltip", &row.tooltip), words);
        part
    }
}

fn listed_table(content: &Content, name: &str) -> Result<TableId, Problem> {
    let table = content.catalogue().find(name)?;
    // A formula knows which tables can be read in play.
    Formula::new(&format!("count({name})"), Context::of_frame(content, None)).map(|_| table)
}

fn row_formula(text: &str, context: Context<'_>) -> Result<Formula, Problem> {
    Some(Formula::new(text, context)?).filter(|it| it.table().is_some()).ok_or_else(|| {
        Problem::new(Code::Binding, "the source gives no row")
            .help("name one, as in db_item['coin'] or chosen('a_list'); only a list takes a table")
    })
}
