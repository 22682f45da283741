//! The figures of each game, kept for one block at a time: for conditions, and for the rows of `games.csv`.

use super::{Block, Condition, Metric, Observed, Recorder, condition::Column};

/// Stands for a figure that a game lacks, such as the winner of an unfinished one.
pub const MISSING: u32 = u32::MAX;

/// What is done with the figures of each game.
#[derive(Debug)]
pub struct Logging {
    /// The metrics that the game itself declares.
    pub metrics: Vec<Metric>,
    /// Each condition is counted as an extra metric, numbered after those in `metrics`.
    pub conditions: Vec<Condition>,
    pub writes_rows: bool,
    /// When rows are added to an existing `games.csv`: how many columns that file has. Metrics that the game has gained
    /// since the file was begun are left out.
    pub most_columns: Option<usize>,
}

/// The games of one block, in the order in which they ended.
#[derive(Clone, Default)]
pub struct GameLog {
    /// One column for each metric. The column stays empty if the metric can have several values in one game.
    columns: Vec<Vec<u32>>,
    /// The number of each game. Empty if the games are exactly those of the block, in order.
    numbers: Vec<u64>,
}

impl GameLog {
    pub fn new(metrics: usize) -> Self {
        Self { columns: vec![Vec::new(); metrics], numbers: Vec::new() }
    }

    /// Appends one value of a metric for each of the next games.
    #[inline]
    pub fn extend(&mut self, metric: usize, figures: impl Iterator<Item = u32>) {
        self.columns[metric].extend(figures);
    }

    /// Records a value for the current game, whose number is given afterwards by [`Self::end_game`].
    #[inline]
    pub fn note(&mut self, metric: usize, figure: u32) {
        let column = &mut self.columns[metric];
        column.resize(self.numbers.len(), MISSING);
        column.push(figure);
    }

    #[inline]
    pub fn end_game(&mut self, number: u64) {
        self.numbers.push(number);
    }
}

impl Logging {
    pub fn is_needed(&self) -> bool {
        self.writes_rows || !self.conditions.is_empty()
    }

    /// The names of the metrics, followed by the text of each condition.
    pub fn names(&self) -> Vec<String> {
        let own = self.metrics.iter().map(|metric| metric.name.clone());
        own.chain(self.conditions.iter().map(Condition::to_string)).collect()
    }

    /// The first line of `games.csv`.
    pub fn header(&self) -> String {
        self.written().fold("game".to_owned(), |header, metric| header + "," + &self.metrics[metric].name)
            + "\n"
    }

    /// Counts the games of a finished block that meet each condition, and adds its lines to `rows`.
    pub fn close(&self, mut log: GameLog, block: &Block, recorder: &mut Recorder, rows: &mut Vec<u8>) {
        let games = if log.numbers.is_empty() { block.len() as usize } else { log.numbers.len() };
        self.in_rows().for_each(|metric| log.columns[metric].resize(games, MISSING));
        let column = |name: &str| {
            let metric = Metric::find(name, &self.metrics).expect("it was checked");
            let (source, scale) = Metric::unrounded_source(metric, &self.metrics);
            Column { values: &log.columns[source], scale }
        };
        for (metric, condition) in (self.metrics.len()..).zip(&self.conditions) {
            let met: u32 = condition.holds_in_each(&column).into_iter().map(u32::from).sum();
            recorder.record_many(metric, 1, met.into());
            recorder.record_many(metric, 0, games as u64 - u64::from(met));
        }
        if self.writes_rows {
            if log.numbers.is_empty() {
                log.numbers.extend(block.games.clone());
            }
            self.write_rows(&log, rows);
        }
    }

    /// Games are numbered from 1 in the file. The games of one match all have the match's number, and keep their order.
    fn write_rows(&self, log: &GameLog, rows: &mut Vec<u8>) {
        let columns: Vec<&[u32]> = self.written().map(|metric| &log.columns[metric][..]).collect();
        let mut order: Vec<usize> = (0..log.numbers.len()).collect();
        order.sort_by_key(|&row| log.numbers[row]);
        let mut digits = itoa::Buffer::new();
        for row in order {
            rows.extend_from_slice(digits.format(log.numbers[row] + 1).as_bytes());
            for column in &columns {
                // Most figures have one or two digits, and copying a fixed number of bytes needs no call to `memcpy`.
                match column[row] {
                    MISSING => rows.push(b','),
                    figure @ ..10 => rows.extend([b',', b'0' + figure as u8]),
                    figure @ ..100 => rows.extend([b',', b'0' + figure as u8 / 10, b'0' + figure as u8 % 10]),
                    figure => rows.extend(b",".iter().chain(digits.format(figure).as_bytes())),
                }
            }
            rows.push(b'\n');
        }
    }

    /// The metrics in the columns after the game's number.
    fn written(&self) -> impl Iterator<Item = usize> {
        self.in_rows().take(self.most_columns.map_or(usize::MAX, |columns| columns - 1))
    }

    fn in_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.metrics.len()).filter(|&metric| self.metrics[metric].observed != Observed::AnyNumberOfTimes)
    }
}
