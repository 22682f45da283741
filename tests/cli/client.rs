//! Talks to `oddsmith serve` as its pages do. The benchmark of tables uses it too.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

pub struct Server {
    pub process: Child,
    /// With the port.
    pub host: String,
    pub key: String,
}

pub struct Page(WebSocket<TcpStream>);

/// A question as the form sends it, from `KEY=VALUE …`.
pub fn question(command: &str, game: &str, fields: &str) -> Value {
    let fields = fields.split_whitespace().map(|field| field.split_once('=').unwrap());
    let fields = Value::from_iter(fields.map(|(key, value)| json!({ "key": key, "value": value })));
    json!({ "command": command, "game": game, "fields": fields })
}

impl Server {
    /// The command must be `serve`.
    pub fn start(mut command: Command) -> Self {
        let mut process = command.args(["--port", "0", "--quiet"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, key) = address.strip_prefix("http://").unwrap().split_once("/?key=").unwrap();
        Self { process, host: host.into(), key: key.into() }
    }

    /// The status and the body of the reply.
    pub fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let length = body.len();
        write!(stream, "{line} HTTP/1.0\r\n{headers}\r\ncontent-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}")
            .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    /// Has the keys `table` and `token`, or `mistake`.
    pub fn open_table(&self, settings: &str) -> Value {
        let (line, host) = (format!("POST /tables?key={}", self.key), format!("host: {}", self.host));
        serde_json::from_str(
            &self.request(&line, &host, &question("simulate", "shed", settings).to_string()).1,
        )
        .unwrap()
    }

    pub fn join(&self, opened: &Value, token: &str) -> Page {
        self.socket(
            &format!("/table/{}/socket", opened["table"].as_str().unwrap()),
            json!({ "token": token }),
        )
    }

    pub fn ask(&self, question: Value) -> Page {
        self.socket(&format!("/ask?key={}", self.key), question)
    }

    fn socket(&self, path: &str, first_message: Value) -> Page {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(Duration::from_secs(60)))).unwrap();
        let mut page = Page(tungstenite::client(format!("ws://{}{path}", self.host), stream).unwrap().0);
        page.send(first_message);
        page
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

impl Page {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub fn next(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    /// The first message that has something at this JSON pointer.
    pub fn wait_for(&mut self, pointer: &str) -> Value {
        std::iter::repeat_with(|| self.next())
            .find(|message| message.pointer(pointer).is_some_and(|found| !found.is_null()))
            .unwrap()
    }

    pub fn sit(&mut self, name: &str) {
        self.send(json!({ "do": "sit", "name": name }));
        self.wait_for("/scene/you");
        self.send(json!({ "do": "ready", "on": true }));
    }

    /// Makes the first choice, which is a card if any is legal.
    pub fn decide(&mut self, decision: &Value) {
        self.send(
            json!({ "do": "move", "ticket": decision["ticket"], "choice": decision["options"][0]["choice"] }),
        );
    }
}
