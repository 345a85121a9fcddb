//! The note on arguments that turn the defaults off.

use insta::assert_snapshot;

use crate::support::{Directory, config, resource_list, run};

const SHOP: &str = include_str!("../../examples/quickstart/shop.yaml");
const OWNER: &str = "ownership.owner=shop";

#[test]
fn the_note_names_the_settings_that_keep_the_defaults() {
    assert_snapshot!(run(&[OWNER], SHOP).stderr, @"note: naming a transformer turns the defaults off, so configChecksum and images did not run; to run them too, add configChecksum=true images=true [defaults-off]");
    assert_snapshot!(run(&[OWNER, "images=true"], SHOP).stderr, @"note: naming a transformer turns the defaults off, so configChecksum did not run; to run it too, add configChecksum=true [defaults-off]");
    assert_eq!(run(&[OWNER, "configChecksum=true", "images=true"], SHOP).stderr, "");
}

#[test]
fn kpts_arguments_and_a_config_that_names_no_transformer_get_it_too() {
    let note = run(&[OWNER], SHOP).stderr;
    let from_kpt = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: function-input}\ndata: {ownership.owner: shop}";
    assert_eq!(run(&[], &resource_list(SHOP, from_kpt)).stderr, note);
    assert_eq!(run(&[OWNER], &resource_list(SHOP, &config("{namespace: shop}"))).stderr, note);
}

#[test]
fn there_is_none_where_nothing_is_lost_or_the_user_has_chosen() {
    let directory = Directory::with(&[
        ("shop.yaml", SHOP),
        ("service.yaml", "{apiVersion: v1, kind: Service, metadata: {name: web}}"),
        ("config.yaml", &config("{ownership: {owner: shop}}")),
    ]);
    for command in [
        "krm-annotate ownership.owner=shop < service.yaml",
        "krm-annotate < shop.yaml | krm-annotate ownership.owner=shop",
        "krm-annotate ownership.owner=shop configChecksum=false images=false < shop.yaml",
        "krm-annotate ownership.owner=shop allow=defaults-off < shop.yaml",
        "krm-annotate -c config.yaml set.annotations.a=b < shop.yaml",
    ] {
        assert_eq!(directory.sh(command).stderr, "", "{command}");
    }
}

#[test]
fn it_takes_no_digest_of_a_secret() {
    let many: String = (0..50)
        .map(|number| {
            SHOP.replace("db", &format!("db{number}")).replace("horse", &number.to_string())
                + "---\n"
        })
        .collect();
    assert_eq!(run(&[OWNER], &many).stderr, run(&[OWNER], SHOP).stderr);
}
