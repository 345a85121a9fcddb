//! Dumps from a real API server, in each of which something that is still needed has left the build.

use super::{NOTHING, stale_in};
use crate::support::*;

#[test]
fn nothing_in_them_is_listed() {
    let warnings = ["csi-and-flux", "helm", "pending", "service"].map(|name| {
        let case = repository("tests/cases/stale").join(name);
        let ran = stale_in(&[], &read(case.join("build.yaml")), &read(case.join("live.yaml")));
        assert_eq!(ran.stdout, NOTHING, "{name}");
        ran.stderr
    });
    insta::assert_snapshot!(warnings.concat());
}
