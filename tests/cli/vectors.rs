//! The frozen digests. A failure here means that an upgrade would restart users' pods.

use crate::support::{BINARY, Value, checksum, command, execute, objects, read, repository};

#[test]
fn digests_equal_those_computed_from_the_docs() {
    let input = read(repository("tests/vectors/input.yaml"));
    let expected: Value =
        serde_json::from_str(&read(repository("tests/vectors/expected.json"))).unwrap();
    for (mode, key) in [("keyless", None), ("keyed", Some("secretKey.env=KEY"))] {
        let run = |arguments: &[&str]| {
            execute(command(BINARY).args(arguments).args(key).env("KEY", "vector key\n"), &input)
                .quiet()
        };
        let output = run(&[]);
        for (name, value) in expected[mode]["checksums"].as_object().unwrap() {
            assert_eq!(checksum(&output, name).as_deref(), value.as_str(), "{mode} {name}");
        }
        let renamed =
            objects(&run(&["versioned.include.0.name=settings", "versioned.include.1.name=db"]));
        let names: Value =
            renamed[..2].iter().map(|object| object["metadata"]["name"].clone()).collect();
        assert_eq!(names, expected[mode]["names"], "{mode}");
    }
}

#[test]
fn checksums_of_a_part_of_a_source_equal_those_computed_from_the_docs() {
    let arguments = [
        "secretKey.env=KEY",
        "configChecksum.ignoreSources.name=files",
        "configChecksum.ignoreSources.keys=non*",
    ];
    let input = read(repository("tests/vectors/partial.yaml"));
    let output = execute(command(BINARY).args(arguments).env("KEY", "vector key"), input).quiet();
    let expected: Value =
        serde_json::from_str(&read(repository("tests/vectors/partial.json"))).unwrap();
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(checksum(&output, name).as_deref(), value.as_str(), "{name}");
    }
}
