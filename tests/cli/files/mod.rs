//! `-f`, `-i` and `-n`.

mod in_place;
mod origins;
mod reading;
mod refusals;

use crate::support::Directory;

const SETTINGS: &str = "\
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {currency: EUR}
";

const WEB: &str = "\
# The shop.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        envFrom: [{configMapRef: {name: settings}}]
";

/// `app/settings.yaml`, `app/web.yaml` and `others`.
fn app(others: &[(&str, &str)]) -> Directory {
    Directory::with(&[&[("app/settings.yaml", SETTINGS), ("app/web.yaml", WEB)], others].concat())
}

/// The checksum that `web` gets on stdin.
fn expected_checksum() -> Option<String> {
    let output = crate::support::run(&[], &format!("{SETTINGS}---\n{WEB}")).quiet();
    Some(crate::support::checksum(&output, "web").unwrap())
}
