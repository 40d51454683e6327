fn main() {
    // The scenarios are built in, and a new file has to be noticed too.
    println!("cargo::rerun-if-changed=../../assets/scenarios");
    println!("cargo::rerun-if-changed=../../assets/lessons");
    println!("cargo::rerun-if-changed=../../assets/challenges");
}
