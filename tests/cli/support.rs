//! Runs the program in a folder of its own, and reads its tables.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// `scripts/other_systems.sh` puts a program for another CPU in its place.
fn program() -> PathBuf {
    std::env::var_os("ODDSMITH_UNDER_TEST").map_or(env!("CARGO_BIN_EXE_oddsmith").into(), PathBuf::from)
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of one of the folders in `tests/data`.
    pub fn with(data: &str) -> Self {
        let desk = Self::new();
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(project("tests/data").join(data).join("."))
                .arg(desk.path(""))
                .status()
                .unwrap()
                .success()
        );
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    /// Every file of a folder but the hidden ones, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names
            .filter(|name| !name.starts_with('.'))
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }

    #[track_caller]
    pub fn assert_same_files(&self, one: &str, other: &str) {
        let (these, those) = (self.files(one), self.files(other));
        assert!(these.keys().eq(those.keys()), "{:?} {:?}", these.keys(), those.keys());
        these.iter().for_each(|(name, content)| {
            assert!(*content == those[name], "{one}/{name} differs from {other}/{name}")
        });
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(program());
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A shell in which `oddsmith` is the program.
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!("{}:{}", program().parent().unwrap().display(), std::env::var("PATH").unwrap());
        Command::new("bash")
            .args(["-ec", script])
            .env("PATH", path)
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .into()
    }

    /// A refusal by a program that may not take more than `megabytes` of memory. It gets an empty environment,
    /// because the size of its threads' stacks can be set there, and they count too.
    #[track_caller]
    pub fn assert_refused_within(&self, megabytes: u32, arguments: &str, words: &str) {
        let ran = self.shell(&format!(
            "ulimit -d {}; env -i \"$(command -v oddsmith)\" {arguments} --threads 1",
            megabytes << 10
        ));
        assert!(
            ran.status == Some(2) && ran.stderr.contains(words),
            "{arguments}\nshould say: {words}\n{ran:?}"
        );
    }

    pub fn typing(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // The program may well end before it has read everything.
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.typing(arguments, "")
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments}\n{}", ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn table(&self, arguments: &str) -> Table {
        Table::new(&self.ok(&format!("{arguments} --csv")))
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, words: &str) {
        let ran = self.run(arguments);
        assert!(
            ran.status == Some(2) && ran.stdout.is_empty() && ran.stderr.contains(words),
            "{arguments}\nshould say: {words}\n{ran:?}"
        );
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // Inside the program a message writes a key as ⟦key⟧, and no user should ever see that.
        assert!(!stdout.contains('⟦') && !stderr.contains('⟦'), "{stdout}{stderr}");
        Self { status: output.status.code(), stdout, stderr }
    }
}

pub struct Table(pub Vec<Row>);

#[derive(Debug)]
pub struct Row(BTreeMap<String, String>);

impl Table {
    pub fn new(text: &str) -> Self {
        Self(csv::Reader::from_reader(text.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect())
    }

    pub fn of_data(name: &str) -> Self {
        Self::new(&fs::read_to_string(project("tests/data").join(name)).unwrap())
    }

    #[track_caller]
    pub fn metric(&self, name: &str) -> &Row {
        self.0.iter().find(|row| &row["metric"] == name).unwrap_or_else(|| panic!("no row for {name}"))
    }

    pub fn column(&self, name: &str) -> Vec<&str> {
        self.0.iter().map(|row| &row[name]).collect()
    }
}

impl Row {
    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self[column].parse().unwrap_or_else(|_| panic!("no number for {column} in {self:?}"))
    }

    /// Within four standard errors, counting the truth's own.
    #[track_caller]
    pub fn assert_near(&self, truth: f64, its_error: f64) {
        assert!(
            (self.number("mean") - truth).abs() <= 4.0 * self.number("std_err").hypot(its_error),
            "{truth} is far from {self:?}"
        );
    }

    pub fn holds(&self, truth: f64) -> bool {
        (self.number("ci_low")..=self.number("ci_high")).contains(&truth)
    }
}

impl std::ops::Index<&str> for Row {
    type Output = str;

    fn index(&self, column: &str) -> &str {
        &self.0[column]
    }
}

/// `KEY=VALUE …` as options.
pub fn set(settings: &str) -> String {
    settings.split_whitespace().map(|pair| format!(" --set {pair}")).collect()
}
