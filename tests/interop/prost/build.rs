fn main() {
    let root = std::env::var("PROTO_ROOT").unwrap();
    let files = std::env::var("PROTO_FILES").unwrap();
    let paths: Vec<String> = files.split(' ').map(|file| format!("{root}/{file}")).collect();
    prost_build::Config::new().include_file("all.rs").disable_comments(["."]).compile_protos(&paths, &[root]).unwrap();
}
