//! `strategy: hash`.

use super::*;
use crate::support::{annotation, run, run_with, settled};

const GROUP: &str = "kapp.k14s.io/change-group";
const RULE: &str = "kapp.k14s.io/change-rule";

#[test]
fn only_the_name_the_reference_and_our_annotations_change() {
    let input = stream(&[SECRET, &edited(INSTALL, "tap-values", "tap-values # the values")]);
    let output = settled(HASH, &input);
    let name = first_name(&output);
    assert_suffixed(&name, "tap-values");
    let expected = format!(
        "\
apiVersion: v1
kind: Secret
metadata:
  name: {name}
  namespace: shop
  annotations:
    kapp.k14s.io/change-rule: delete after upserting krm-annotate.dev/versioned-consumers
    krm-annotate.dev/base-name: tap-values
stringData:
  values.yaml: 'replicas: 1'
---
apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageInstall
metadata:
  name: tap
  namespace: shop
  annotations:
    kapp.k14s.io/change-group: krm-annotate.dev/versioned-consumers
spec:
  values:
  - secretRef:
      name: {name} # the values
"
    );
    assert_eq!(output, expected);
}

#[test]
fn an_edit_replaces_the_suffix_as_if_it_had_come_first() {
    let input = stream(&[SECRET, INSTALL, &workload("apps/v1:Deployment")]);
    let edit = |text: &str| edited(text, "replicas: 1", "replicas: 2");
    let first = settled(HASH, &input);
    let second = settled(HASH, &edit(&first));
    assert_ne!(first_name(&first), first_name(&second));
    assert_eq!(second, settled(HASH, &edit(&input)));
}

#[test]
fn the_name_follows_content_and_type_alone() {
    let name = |secret: &str| first_name(&settled(HASH, &stream(&[secret, INSTALL])));
    let encoded = edited(
        SECRET,
        "stringData:\n  values.yaml: 'replicas: 1'",
        "data:\n  values.yaml: cmVwbGljYXM6IDE=",
    );
    for same in [encoded, annotated(SECRET, "a: b"), format!("{SECRET}type: Opaque\n")] {
        assert_eq!(name(&same), name(SECRET));
    }
    for other in [edited(SECRET, "values.yaml", "values.yml"), format!("{SECRET}type: a.io/b\n")] {
        assert_ne!(name(&other), name(SECRET));
    }
}

#[test]
fn a_consumer_added_later_may_use_the_base_name() {
    let output = settled(HASH, &stream(&[SECRET, INSTALL]));
    let added = objects(&settled(HASH, &stream(&[&output, &edited(INSTALL, "tap\n", "new\n")])));
    assert_eq!(values_of(&added[2]), first_name(&output));
}

#[test]
fn namesakes_in_two_namespaces_each_keep_their_own_consumers() {
    let shop = stream(&[SECRET, INSTALL]);
    let output = objects(&settled(HASH, &stream(&[&shop, &shop.replace("shop", "other")])));
    assert_eq!(values_of(&output[1]), name_of(&output[0]));
    assert_eq!(values_of(&output[3]), name_of(&output[2]));
    assert_ne!(name_of(&output[0]), name_of(&output[2]));
}

#[test]
fn repeats_of_one_source_get_one_name() {
    let output = objects(&settled(HASH, &stream(&[SECRET, SECRET, INSTALL])));
    assert_suffixed(name_of(&output[0]), "tap-values");
    assert_eq!([name_of(&output[1]), values_of(&output[2])], [name_of(&output[0]); 2]);
}

#[test]
fn long_names_are_cut_to_fit_and_stay_distinct() {
    let mut names = Vec::new();
    let cut_at_dot = "a".repeat(241) + ".bb";
    for base in
        ["a".repeat(242), "a".repeat(243), "a".repeat(253), "a".repeat(252) + "b", cut_at_dot]
    {
        let input = stream(&[SECRET, INSTALL]).replace("tap-values", &base);
        let output = settled(HASH, &input);
        let (name, found) = (first_name(&output), objects(&output));
        assert_suffixed(&name, base[..242].trim_end_matches('.'));
        assert_eq!(annotation(&found[0], BASE_NAME), Some(&*base));
        assert_eq!(values_of(&found[1]), name);

        let edit = |text: &str| edited(text, "replicas: 1", "replicas: 2");
        assert_eq!(settled(HASH, &edit(&output)), settled(HASH, &edit(&input)));
        assert!(!names.contains(&name));
        names.push(name);
    }
}

#[test]
fn kapps_own_mark_is_taken_off() {
    let output = objects(&settled(HASH, &annotated(SECRET, "kapp.k14s.io/versioned: ''")));
    assert_eq!(annotation(&output[0], KAPP_VERSIONED), None);
    assert_eq!(annotation(&output[0], BASE_NAME), Some("tap-values"));
}

#[test]
fn a_wish_to_keep_the_original_is_warned_of_on_each_run() {
    let secret = annotated(SECRET, "kapp.k14s.io/versioned-keep-original: ''");
    let mut text = annotated(&secret, "kapp.k14s.io/versioned: ''");
    for _ in 0..2 {
        let ran = run_with(HASH, &text);
        assert_eq!(ran.codes(), ["keep-original"]);
        text = ran.ok();
    }
}

#[test]
fn the_users_own_ordering_is_kept_beside_ours() {
    let secret = annotated(SECRET, &format!("{RULE}: upsert before upserting a.io/apps"));
    let install = annotated(INSTALL, &format!("{GROUP}: a.io/apps"));
    let output = objects(&settled(HASH, &stream(&[&secret, &install])));
    assert_eq!(annotation(&output[0], RULE), Some("upsert before upserting a.io/apps"));
    assert_eq!(annotation(&output[1], GROUP), Some("a.io/apps"));
    let group = annotation(&output[1], &format!("{GROUP}.krm-annotate")).unwrap();
    let rule = annotation(&output[0], &format!("{RULE}.krm-annotate")).unwrap();
    assert_eq!(rule, format!("delete after upserting {group}"));
}

#[test]
fn ordering_is_only_for_carvel_consumers() {
    let input = stream(&[&annotated(SECRET, MARK), &workload("apps/v1:Deployment")]);
    assert!(!settled(HASH, &input).contains("kapp.k14s.io"));
}

#[test]
fn ordering_goes_when_the_reference_does() {
    let output = settled(HASH, &stream(&[SECRET, INSTALL]));
    let reference = format!("      name: {}", first_name(&output));
    let parted = edited(&output, &reference, "      name: made-elsewhere");
    assert!(!settled(HASH, &parted).contains("kapp.k14s.io"));
}

#[test]
fn ordering_stays_when_kpts_selectors_hide_the_other_side() {
    for alone in settled(HASH, &stream(&[SECRET, INSTALL])).split("---\n") {
        let selected = annotated(alone, SELECTED);
        assert_eq!(settled(HASH, &selected), selected);
    }
}

#[test]
fn our_own_lists_follow_the_new_name() {
    let list = "krm-annotate.dev/depends-on";
    let web = manifest("apps/v1:Deployment", "web", "spec: {}");
    let web = annotated(&web, &format!("{list}: ConfigMap/tap-values, Secret/tap-values"));
    let config_map = manifest("v1:ConfigMap", "tap-values", "");
    let output = objects(&settled(HASH, &stream(&[SECRET, INSTALL, &web, &config_map])));
    let expected = format!("ConfigMap/tap-values, Secret/{}", name_of(&output[0]));
    assert_eq!(annotation(&output[2], list), Some(&*expected));
}

#[test]
fn a_stand_in_is_renamed_where_it_names_its_secret() {
    let cases = [
        (
            "bitnami.com/v1alpha1:SealedSecret",
            "spec: {encryptedData: {k: one}, template: {metadata: {name: tap-values}}}",
            &["/metadata/name", "/spec/template/metadata/name"][..],
        ),
        (
            "external-secrets.io/v1:ExternalSecret",
            "spec: {dataFrom: [{extract: {key: one}}]}",
            &["/metadata/name"],
        ),
        (
            "external-secrets.io/v1:ExternalSecret",
            "spec: {target: {name: tap-values}, dataFrom: [{extract: {key: one}}]}",
            &["/spec/target/name"],
        ),
    ];
    for (kind, spec, fields) in cases {
        let scope = "sealedsecrets.bitnami.com/namespace-wide: 'true'";
        let source = annotated(&manifest(kind, "tap-values", spec), scope);
        let first = settled(HASH, &stream(&[&source, INSTALL]));
        let second = settled(HASH, &edited(&first, ": one", ": two"));
        let names = [first, second].map(|text| {
            let output = objects(&text);
            let name = values_of(&output[1]).to_owned();
            assert_suffixed(&name, "tap-values");
            fields.iter().for_each(|field| assert_eq!(output[0].pointer(field).unwrap(), &name));
            name
        });
        assert_ne!(names[0], names[1]);
    }
}

#[test]
fn check_tells_a_current_name_from_an_outdated_one() {
    let check = |text: &str| run(&["check", "versioned=true"], text).status;
    let input = stream(&[SECRET, INSTALL]);
    let output = settled(HASH, &input);
    assert_eq!(check(&input), 1);
    assert_eq!(check(&output), 0);
    assert_eq!(check(&edited(&output, "replicas: 1", "replicas: 2")), 1);
}

/// Many sources, one source with many consumers, and one consumer with many sources.
#[test]
fn large_builds_are_rewritten_in_full() {
    let config_map = |name: &str| manifest("v1:ConfigMap", name, "data: {k: v}");
    let reader = |name: &str, sources: &[String]| {
        let volumes = sources.iter().map(|source| format!("{{configMap: {{name: {source}}}}}"));
        let volumes = volumes.collect::<Vec<_>>().join(", ");
        manifest("v1:PodTemplate", name, &format!("template: {{spec: {{volumes: [{volumes}]}}}}"))
    };
    let names: Vec<_> = (0..3000).map(|number| format!("source-{number}")).collect();
    let mut documents = vec![config_map("common"), reader("all", &names)];
    for name in &names {
        documents.push(config_map(name));
        documents.push(reader(&format!("reads-{name}"), &[name.clone(), "common".to_owned()]));
    }
    let spec = "{versioned: {include: [{kind: ConfigMap}]}}";
    let output = run_with(spec, &documents.join("---\n")).quiet();
    let suffix = first_name(&output).replace("common", "");
    assert_eq!(output.matches(&suffix).count(), 1 + 4 * names.len());
}
