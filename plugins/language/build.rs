fn main() {
    // The languages are built in, and a new file has to be noticed too.
    println!("cargo::rerun-if-changed=../../assets/languages");
}
