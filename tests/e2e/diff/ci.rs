//! The scripts of the action and of the GitLab job, against a stand-in for the comments API.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::support::{Directory, Ran, Value, documents, json, read, repository};

const EXAMPLE: &str = "examples/github-diff";
/// On the second page of comments.
const FORGED: usize = 120;

/// The comments of one pull request, in the fields of both forges. We are user 1.
struct Forge {
    address: String,
    comments: Arc<Mutex<Vec<Value>>>,
}

fn comment(id: usize, is_ours: bool, body: &str) -> Value {
    let (login, author) = if is_ours { ("github-actions[bot]", 1) } else { ("someone", 2) };
    json!({"id": id, "body": body, "user": {"login": login}, "author": {"id": author}})
}

impl Forge {
    /// It starts with other workflows' comments, and a stranger's that has our marker.
    fn start(marker: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let mut comments = Vec::from_iter((0..FORGED).map(|id| comment(id, true, "Coverage")));
        comments.push(comment(FORGED, false, marker));
        let comments = Arc::new(Mutex::new(comments));
        let shared = Arc::clone(&comments);
        std::thread::spawn(move || {
            listener.incoming().for_each(|stream| answer(&stream.unwrap(), &shared));
        });
        Self { address, comments }
    }

    /// The one comment that was added, where no other was touched.
    fn posted(&self, marker: &str) -> String {
        let comments = self.comments.lock().unwrap();
        assert_eq!(comments.len(), FORGED + 2);
        assert!(comments[..FORGED].iter().all(|comment| comment["body"] == "Coverage"));
        assert_eq!(comments[FORGED]["body"], marker);
        let body = comments[FORGED + 1]["body"].as_str().unwrap();
        body.strip_prefix(&format!("{marker}\n")).unwrap().to_owned()
    }
}

fn answer(mut stream: &TcpStream, comments: &Mutex<Vec<Value>>) {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    assert!(head.iter().any(|line| line.ends_with(" the-token")));
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: "));
    let sent = reader.take(length.map_or(0, |length| length.parse().unwrap()));
    let sent: Value = serde_json::from_reader(sent).unwrap_or_default();
    let [method, path, _] = Vec::from_iter(head[0].split(' '))[..] else { panic!("{head:?}") };
    let number = || path.rsplit(['/', '=']).next().unwrap().parse::<usize>().unwrap();
    let mut comments = comments.lock().unwrap();
    let mut reply = json!({"id": 1});
    match method {
        "GET" if path == "/user" => {}
        "GET" => reply = comments.iter().skip(number() * 100 - 100).take(100).cloned().collect(),
        "POST" => {
            let added = comment(comments.len(), true, sent["body"].as_str().unwrap());
            comments.push(added);
        }
        _ => comments[number()]["body"] = sent["body"].clone(),
    }
    write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{reply}").unwrap();
}

/// A clone of the example's repository in `checkout`, with its changes.
fn checkout() -> Directory {
    let directory = Directory::with(&[]);
    directory.copy(&repository(EXAMPLE), ".");
    directory.sh(". ./run.sh; git clone -q . ../checkout; cp -r base overlays ../checkout").ok();
    directory
}

/// Runs `job` for the example's changes, and again once an overlay is broken.
fn keeps_one_comment(marker: &str, job: impl Fn(&Directory, &str) -> Ran) {
    let (directory, forge) = (checkout(), Forge::start(marker));
    job(&directory, &forge.address).ok();
    assert_eq!(forge.posted(marker), read(repository(EXAMPLE).join("expected.txt")));

    directory.write("checkout/overlays/staging/kustomization.yaml", "resources: [absent.yaml]");
    assert_eq!(job(&directory, &forge.address).status, 2);
    assert!(forge.posted(marker).contains("absent.yaml"));
}

fn yaml(path: &str) -> Value {
    documents(&read(repository(path))).remove(0)
}

#[test]
fn the_action_keeps_one_comment_of_its_own() {
    let marker = "<!-- krm-annotate diff: default -->";
    let (action, workflow) = (yaml("action.yml"), yaml("examples/github-diff/workflow.yaml"));
    let inputs = &workflow["jobs"]["rollouts"]["steps"][1]["with"];
    let input = |name: &str| inputs[name].as_str().unwrap();
    let step = |id: &str| {
        let mut steps = action["runs"]["steps"].as_array().unwrap().iter();
        steps.find(|step| step["id"] == id).unwrap()["run"].as_str().unwrap()
    };
    keeps_one_comment(marker, |directory, address| {
        directory.sh(&format!(
            "export RUNNER_TEMP=$PWD GITHUB_OUTPUT=$PWD/output GITHUB_STEP_SUMMARY=/dev/null \
               GITHUB_API_URL={address} GITHUB_REPOSITORY=a/b NO_PROXY='*' no_proxy='*' \
               BASE=origin/main TARGETS=$'{}\\n\\n' RENDER='{}' CONFIG= EXIT_CODE=false \
               TOKEN=the-token NUMBER=7 MARKER='{marker}'
             cd checkout\n({})\n. \"$GITHUB_OUTPUT\"\nREPORT=$report\n({})\nexit $status",
            input("targets"),
            input("render"),
            step("compare"),
            step("comment"),
        ))
    });
}

#[test]
fn the_gitlab_job_keeps_one_comment_of_its_own() {
    let job = &yaml("examples/github-diff/gitlab-ci.yaml")["rollouts"];
    let variables = job["variables"].as_object().unwrap().iter();
    let exports: String =
        variables.map(|(name, value)| format!("export {name}={value}\n")).collect();
    let script: Vec<String> = serde_json::from_value(job["script"].clone()).unwrap();
    keeps_one_comment("<!-- krm-annotate diff: rollouts -->", |directory, address| {
        directory.sh(&format!(
            "export CI_JOB_NAME=rollouts CI_API_V4_URL={address} NO_PROXY='*' no_proxy='*' \
               CI_MERGE_REQUEST_{{PROJECT_ID,IID}}=7 CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main \
               KRM_ANNOTATE_TOKEN=the-token
             {exports}cd checkout\n{}",
            script.join("\n")
        ))
    });
}
