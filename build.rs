//! The binary holds every file of `src/kinds/data`, so a new one calls for a new build.

fn main() {
    println!("cargo::rerun-if-changed=src/kinds/data");
}
