//! A game, and the questions that can be asked of it.

use grundy::{
    Claim, Domain, Entry, Int, Loader, Move, Position, Quantity, Regularity, Rules, Span, Sum,
};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::convert::{
    from_int, from_position, from_positions, int, maybe_int, position, raised, result,
};
use crate::function::Function;
use crate::table::Cells;
use crate::work::{Settings, defer};

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "grundy._native")]
pub struct Game(Rules);

/// The positions that a question goes through. A range is its two ends, or text.
#[derive(FromPyObject)]
struct Region<'py> {
    ranges: Vec<Object<'py>>,
    length: Option<Object<'py>>,
    parts: Option<usize>,
    sorted: bool,
}

fn span(range: &Object<'_>) -> PyResult<Span> {
    match range.extract::<String>() {
        Ok(text) => text.parse().map_err(raised),
        Err(_) => Span::new(int(&range.get_item(0)?)?, int(&range.get_item(1)?)?).map_err(raised),
    }
}

/// Text as it stands, and any other value as it would be typed.
fn typed(value: &Object<'_>) -> PyResult<String> {
    value.extract().or_else(|_| position(value).map(|position| position.to_string()))
}

impl Region<'_> {
    fn domain(&self, rules: &Rules) -> PyResult<Domain> {
        let (ranges, lengths) = (
            self.ranges.iter().map(span).collect::<PyResult<_>>()?,
            self.length.as_ref().map(span).transpose()?,
        );
        let domain = self
            .parts
            .into_iter()
            .fold(Domain::of(rules, ranges, lengths).map_err(raised)?, Domain::parts);
        Ok(if self.sorted { domain.sorted() } else { domain })
    }
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn load(
        py: Python<'_>,
        spec: String,
        params: Vec<(String, Object<'_>)>,
        settings: Settings,
    ) -> PyResult<Game> {
        let params = params
            .iter()
            .map(|(name, value)| Ok((name, typed(value)?)))
            .collect::<PyResult<Vec<_>>>()?;
        settings.run(py, |options| {
            params
                .iter()
                .try_fold(Loader::new(&options).allow_files(), |loader, (name, value)| {
                    loader.set(name, value)
                })?
                .load(&spec)
                .map(Game)
        })
    }

    #[staticmethod]
    fn of_function(name: String, options: Py<PyAny>, split: Py<PyAny>) -> Game {
        Game(Rules::new(Function { name, options, split }))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    fn table(&self, py: Python<'_>, region: Region<'_>, settings: Settings) -> PyResult<Cells> {
        let domain = region.domain(&self.0)?;
        settings.run(py, |options| self.0.table(&domain, &options)).map(Cells)
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        region: Region<'_>,
        settings: Settings,
    ) -> PyResult<Object<'py>> {
        let domain = region.domain(&self.0)?;
        let count = settings.run(py, |options| self.0.count(&domain, &options))?;
        let [total, losing, winning, draws] =
            [&count.total, &count.losing, &count.winning, &count.draws]
                .map(|figure| from_int(py, figure));
        result(py, "Count", (total?, losing?, winning?, draws?, count.basis.to_string()))
    }

    fn pattern<'py>(&self, py: Python<'py>, settings: Settings) -> PyResult<Object<'py>> {
        let pattern = settings.run(py, |options| self.0.pattern(&options))?;
        let findings = pattern.findings.iter().map(|finding| {
            let (kind, figures) = match &finding.kind {
                Regularity::Periodic { preperiod, period } => {
                    ("periodic", [Some(preperiod), Some(period), None])
                }
                Regularity::ArithmeticPeriodic { preperiod, period, saltus } => {
                    ("arithmetic-periodic", [preperiod, period, saltus].map(Some))
                }
                _ => ("formula", [None; 3]),
            };
            let [preperiod, period, saltus] = figures.map(|figure| maybe_int(py, figure));
            let of = if finding.of == Quantity::Grundy { "grundy" } else { "outcome" };
            result(
                py,
                "Finding",
                (
                    of,
                    kind,
                    finding.basis.to_string(),
                    &finding.method,
                    &finding.formula,
                    preperiod?,
                    period?,
                    saltus?,
                ),
            )
        });
        let findings = PyTuple::new(py, findings.collect::<PyResult<Vec<_>>>()?)?;
        let (max, at) = pattern.largest.as_ref().map(|(max, at)| (max, at)).unzip();
        let [checked_to, max, at, rare] =
            [Some(&pattern.checked_to), max, at, pattern.last_rare.as_ref()]
                .map(|figure| maybe_int(py, figure));
        result(py, "Pattern", (findings, checked_to?, max?, at?, rare?))
    }

    /// `claim` is a formula, or a function of the position.
    fn check<'py>(
        &self,
        py: Python<'py>,
        region: Region<'_>,
        is_value: bool,
        claim: Object<'_>,
        settings: Settings,
    ) -> PyResult<Object<'py>> {
        let (domain, of) =
            (region.domain(&self.0)?, if is_value { Quantity::Grundy } else { Quantity::Outcome });
        let (formula, function) = (claim.extract::<String>().ok(), claim.unbind());
        let ask = |py: Python<'_>, position: &Position| {
            let said = function.bind(py).call1((from_position(py, position)?,))?;
            if is_value {
                int(&said).map(Claim::Grundy)
            } else {
                said.is_truthy().map(Claim::Losing)
            }
        };
        let check = settings.run(py, |options| match &formula {
            Some(formula) => self.0.check(&domain, of, formula, &options),
            None => self.0.check_with(&domain, of, &options, |position| {
                Python::attach(|py| ask(py, position).map_err(defer))
            }),
        })?;
        let said = |number: Option<&Int>, words: String| {
            number.map_or_else(
                || Ok(PyString::new(py, &words).into_any()),
                |number| from_int(py, number),
            )
        };
        let counterexample = check.counterexample.map(|wrong| {
            let expected = said(
                if let Entry::Grundy(value) = &wrong.expected { Some(value.size()) } else { None },
                wrong.expected.to_string(),
            );
            let got = said(
                if let Claim::Grundy(value) = &wrong.got { Some(value) } else { None },
                wrong.got.to_string(),
            );
            result(py, "Counterexample", (from_position(py, &wrong.position)?, expected?, got?))
        });
        result(
            py,
            "Check",
            (from_int(py, &check.checked)?, counterexample.transpose()?, check.basis.to_string()),
        )
    }
}

fn played<'py>(py: Python<'py>, played: &Move) -> PyResult<Object<'py>> {
    let to = played.to.as_ref().map(|to| from_positions(py, to)).transpose()?;
    result(py, "Move", (played.part, to, &played.label))
}

/// Each term is a game, whether its positions are to be read as the command line would, and those positions.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    terms: Vec<(Bound<'py, Game>, bool, Vec<Object<'py>>)>,
    moves: usize,
    explain: bool,
    settings: Settings,
) -> PyResult<Object<'py>> {
    let mut sum = Sum::new();
    for (game, is_typed, values) in &terms {
        let rules = &game.get().0;
        sum = match is_typed {
            true => sum
                .read(rules, &values.iter().map(typed).collect::<PyResult<Vec<_>>>()?.join(" "))
                .map_err(raised)?,
            false => values
                .iter()
                .try_fold(sum, |sum, value| position(value).map(|part| sum.with(rules, part)))?,
        };
    }
    let answer = settings.run(py, |options| sum.solve(&options.moves(moves).explain(explain)))?;
    let parts = answer.parts.iter().map(|part| {
        let state = part.state.as_ref().map(|state| from_position(py, state)).transpose()?;
        result(
            py,
            "Part",
            (
                &*part.game,
                from_position(py, &part.position)?,
                state,
                maybe_int(py, part.grundy.as_ref().map(|value| value.size()))?,
            ),
        )
    });
    let moves = answer.winning_moves.iter().map(|winning| played(py, winning));
    let fields = (
        answer.outcome.to_string(),
        maybe_int(py, answer.grundy.as_ref().map(|value| value.size()))?,
        answer.basis.to_string(),
        &answer.method,
        if answer.play == grundy::Play::Normal { "normal" } else { "misere" },
        PyTuple::new(py, parts.collect::<PyResult<Vec<_>>>()?)?,
        maybe_int(py, answer.winning_move_count.as_ref())?,
        PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)?,
        answer.best_move().map(|best| played(py, best)).transpose()?,
        PyTuple::new(py, &answer.explanation)?,
    );
    result(py, "Answer", fields)
}
