//! `krm-annotate explain`.

mod focus;

use insta::assert_snapshot;

use crate::support::{
    BINARY, Value, checksum, command, config, edited, execute, json, resource_list, run,
};

const SHOP: &str = include_str!("shop.yaml");
const FORMATS: [&str; 3] = ["text", "json", "mermaid"];

fn explain(format: &str, stdin: &str) -> String {
    run(&["explain", "-o", format], stdin).quiet()
}

fn workloads(settings: &[&str], stdin: &str) -> Value {
    let output = run(&[&["explain", "-o", "json"], settings].concat(), stdin).ok();
    serde_json::from_str::<Value>(&output).unwrap()["workloads"].take()
}

#[test]
fn each_format_has_its_snapshot() {
    for format in FORMATS {
        assert_snapshot!(format, explain(format, SHOP));
    }
}

#[test]
fn the_checksum_is_the_one_that_the_function_writes() {
    let versioned = ["configChecksum=true", "versioned=true"];
    let marked = edited(
        SHOP,
        "{name: settings, namespace: shop}",
        "{name: settings, namespace: shop, annotations: {krm-annotate.dev/versioned: 'true'}}",
    );
    for settings in [&[][..], &versioned] {
        let written = checksum(&run(settings, &marked).ok(), "web").unwrap();
        assert_eq!(workloads(settings, &marked)[0]["checksum"], written);
    }
}

#[test]
fn a_resource_list_brings_its_config() {
    let spec = "{configChecksum: {ignoreSources: [{name: db}], exclude: [{name: cache}]}}";
    let text = explain("text", &resource_list(SHOP, &config(spec)));
    assert!(text.contains("Secret db  (ignored: it matches ignoreSources)"), "{text}");
    assert!(text.contains("shop/cache  skipped: `include` or `exclude` leaves it out"), "{text}");
}

#[test]
fn no_checksum_is_promised_where_none_is_written() {
    assert_eq!(workloads(&["images=true"], SHOP)[0]["checksum"], json!(null));
    let text = run(&["explain", "images=true"], SHOP).ok();
    assert!(text.contains("shop/web  skipped: configChecksum is not turned on"), "{text}");

    let ignored = edited(SHOP, "ignore-sources: ConfigMap/dashboards", "ignore: 'true'");
    let text = explain("text", &ignored);
    assert!(text.contains("shop/web  skipped: it is annotated krm-annotate.dev/ignore"), "{text}");
}

#[test]
fn a_long_list_of_keys_is_cut_short_in_text_alone() {
    let keys: Vec<String> = (10..40).map(|number| format!("k{number}: v")).collect();
    let input = edited(SHOP, "currency: EUR, log-level: info", &keys.join(", "));
    assert!(explain("text", &input).contains("k18, k19 and 20 more)"));
    assert_eq!(workloads(&[], &input)[0]["sources"][2]["keys"].as_array().unwrap().len(), 30);
}

#[test]
fn an_input_without_workloads_says_so() {
    let input = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n";
    assert_eq!(
        explain("text", input),
        "No workloads, and nothing else that names a ConfigMap or Secret.\n"
    );
    assert_eq!(workloads(&[], input), json!([]));
}

#[test]
fn no_format_shows_a_secret_value() {
    let values =
        ["correct-horse", "Y29ycmVjdC1ob3Jz", "636f7272656374", "staple-admin", "c3RhcGxlLWFkbWlu"];
    for format in FORMATS {
        let output = explain(format, SHOP);
        assert!(!values.iter().any(|value| output.contains(value)), "{output}");
    }
}

#[test]
fn names_cannot_act_as_markup() {
    let name = r#""x\"] --> y\nclick w0 href \"//e\" <img src=x> `$$a$$` %%{init}%% \e[31m\u202e""#;
    let input = SHOP.replace("name: web\n", &format!("name: {name}\n"));
    let input = edited(&input, "key: token", &format!("key: {name}"));

    let (plain, chart) = (explain("mermaid", SHOP), explain("mermaid", &input));
    for mark in ["\n", "\"", "[", "]", "<", ">", "`", "$", "%", "|"] {
        assert_eq!(chart.matches(mark).count(), plain.matches(mark).count(), "{mark} in {chart}");
    }
    assert!(!chart.contains("click w0"), "{chart}");
    let text = execute(command(BINARY).arg("explain").env("CLICOLOR_FORCE", "1"), &input).ok();
    assert!(text.contains(r"\u{1b}[31m\u{202e}"), "{text}");
    assert_eq!(text.lines().count(), explain("text", SHOP).lines().count());
}

#[test]
fn unreadable_input_gets_the_errors_of_the_function() {
    let nested = edited(SHOP, "currency: EUR", "currency: {code: EUR}");
    for input in ["", "a: [", &nested] {
        let explained = run(&["explain"], input);
        assert_eq!(explained.stdout, "");
        assert_eq!(explained.error(), run(&[], input).error());
    }
}
