fn main() {
    // The studies are built in, and a new file has to be noticed too.
    println!("cargo::rerun-if-changed=../../assets/studies");
}
