//! What the guides claim beyond their own commands.

use crate::hosts::example;
use crate::support::{annotation, checksum, edited, object, read, repository, run};

#[test]
fn beside_reloader_the_list_of_rotating_secrets_leaves_the_checksum_as_it_is() {
    let shop = read(repository("examples/reloader/shop.yaml"));
    let of = |text: &str| checksum(&run(&[], text).quiet(), "web").unwrap();
    let auto = r#"reloader.stakater.com/auto: "true""#;
    assert_eq!(of(&edited(&shop, auto, "")), of(&shop));

    let divided = edited(&shop, auto, "secret.reloader.stakater.com/reload: web-tls");
    assert_eq!(of(&divided), of(&shop));
    assert_ne!(of(&edited(&divided, "EUR", "USD")), of(&divided));

    let excluded = edited(&shop, auto, "configmaps.exclude.reloader.stakater.com/reload: settings");
    assert_eq!(of(&edited(&excluded, "EUR", "USD")), of(&excluded));
}

#[test]
fn a_charts_checksums_give_way_to_ours_under_both_helms_and_under_kustomize() {
    let project = example("helm-checksums");
    project.copy(&repository("examples/helm/plugins"), "plugins");
    project.write(
        "kustomization.yaml",
        "helmGlobals: {chartHome: .}\nhelmCharts: [{name: shop, releaseName: shop}]\n\
         transformers: [function.yaml]",
    );
    let function =
        "  annotations: {config.kubernetes.io/function: 'exec: {path: krm-annotate}'}\nspec:";
    project.write("function.yaml", &edited(&project.read("annotate.yaml"), "spec:", function));

    let expected = checksum(&project.read("expected.txt"), "worker").unwrap();
    let template =
        "template shop --post-renderer krm-annotate --post-renderer-args --config=annotate.yaml";
    for script in [
        &format!("HELM_PLUGINS=$PWD/plugins helm {template}"),
        &format!("helm3 {template}"),
        "kustomize build --enable-helm --enable-alpha-plugins --enable-exec",
    ] {
        let rendered = project.sh(script).quiet();
        assert_eq!(checksum(&rendered, "worker").unwrap(), expected, "{script}");
        let pods = &object(&rendered, "Deployment", "worker")["spec"]["template"];
        assert_eq!(annotation(pods, "checksum/config"), None, "{script}");
    }
}
