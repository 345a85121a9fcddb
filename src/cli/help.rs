//! `help TOPIC`: a command's options, or a setting's fields as the schema describes them.

use std::fmt::Write;

use anyhow::Result;
use clap::CommandFactory;
use serde_json::{Map, Value};

use super::arguments::Arguments;
use super::mistakes::nearest;
use super::output::print_coloured;
use super::settings::usage;

/// The topic that lists all settings.
const CONFIG: &str = "config";

pub fn run(topic: Option<&str>) -> Result<()> {
    let mut command = Arguments::command();
    let Some(topic) = topic else {
        return print_coloured(&command.render_long_help().ansi().to_string());
    };
    if command.find_subcommand(topic).is_some() {
        // clap hands over its help as an error.
        command.try_get_matches_from_mut(["krm-annotate", topic, "--help"])?;
    }
    let schema = krm_annotate::json_schema();
    let spec = &schema["properties"]["spec"];
    if topic == CONFIG {
        return print_coloured(&page("", spec));
    }
    match topic.split('.').try_fold(spec, |setting, name| fields(setting)?.get(name)) {
        Some(setting) => print_coloured(&page(topic, setting)),
        None => {
            let commands = command.get_subcommands().map(clap::Command::get_name);
            let settings = fields(spec).into_iter().flat_map(Map::keys).map(String::as_str);
            let near = nearest(topic, commands.chain(settings)).unwrap_or(CONFIG);
            Err(usage(format_args!(
                "there is no help on `{topic}`; try `krm-annotate help {near}`"
            ))
            .into())
        }
    }
}

fn page(key: &str, setting: &Value) -> String {
    let mut page = format!("{}\n", description(setting));
    let Some(fields) = fields(setting) else {
        return page + &format!("\n  {key}={}\n", placeholder(setting));
    };
    let prefix = if key.is_empty() { String::new() } else { format!("{key}.") };
    if !key.is_empty() && has_type(setting, "boolean") && !has_type(setting, "array") {
        _ = write!(
            page,
            "\n  {key}=true|false\n      Turns it on or off. Any other of its settings turns it on too.\n"
        );
    }
    if forms(setting).into_iter().any(|form| has_type(form, "string")) {
        _ = writeln!(page, "\n  {key}={}", placeholder(setting));
    }
    for (name, field) in fields {
        let (line, more) = match self::fields(field) {
            Some(inner) => {
                let names = Vec::from_iter(inner.keys().map(String::as_str)).join(", ");
                (format!("{prefix}{name}.FIELD=VALUE"), format!("Fields: {names}"))
            }
            None if has_type(field, "object") => {
                (format!("{prefix}{name}.KEY=VALUE"), String::new())
            }
            None => (format!("{prefix}{name}={}", placeholder(field)), String::new()),
        };
        _ = writeln!(page, "\n  {line}");
        for text in [description(field), more].iter().filter(|text| !text.is_empty()) {
            _ = writeln!(page, "      {text}");
        }
    }
    _ = write!(
        page,
        "\nGive them as arguments, or nested under `spec` in a config file. For more on one, run\n\
         `krm-annotate help {prefix}NAME`.\n"
    );
    page.trim_start().to_owned()
}

fn description(setting: &Value) -> String {
    setting["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// A schema, and those of its elements and of its alternatives.
fn forms(setting: &Value) -> Vec<&Value> {
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|key| setting[key].as_array());
    let inner = alternatives.flatten().chain(setting.get("items"));
    [setting].into_iter().chain(inner.flat_map(forms)).collect()
}

fn fields(setting: &Value) -> Option<&Map<String, Value>> {
    forms(setting).into_iter().find_map(|form| form["properties"].as_object())
}

fn has_type(setting: &Value, name: &str) -> bool {
    let types = &setting["type"];
    types == name || types.as_array().is_some_and(|types| types.iter().any(|it| it == name))
}

fn placeholder(setting: &Value) -> String {
    let values = forms(setting).into_iter().filter_map(|form| form["enum"].as_array()).flatten();
    let values = Vec::from_iter(values.filter_map(Value::as_str));
    let one = match &values[..] {
        [] if has_type(setting, "boolean") => "true|false".to_owned(),
        [] => "TEXT".to_owned(),
        values => values.join("|"),
    };
    if has_type(setting, "array") { one + ",..." } else { one }
}
