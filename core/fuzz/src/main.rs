//! Fuzzes the decoder that OSTRAKA_DECODER names, after adding its genuine inputs to the folder
//! OSTRAKA_CORPUS. With no name it lists them. `npm run fuzz` builds and runs it.

#![no_main]

use std::{cell::RefCell, env, fs, path::Path, process::exit};

use ostraka_sim::decoders::{DECODERS, Decoder, Scene};

thread_local!(static TARGET: RefCell<(Decoder, Scene)> = RefCell::new(prepare()));

fn prepare() -> (Decoder, Scene) {
    let name = env::var("OSTRAKA_DECODER").unwrap_or_default();
    let Some((_, decoder)) = DECODERS.into_iter().find(|(known, _)| *known == name) else {
        DECODERS.iter().for_each(|(name, _)| println!("{name}"));
        exit(0)
    };
    let (mut scene, corpus) = (Scene::stage(), env::var("OSTRAKA_CORPUS").unwrap());
    for (number, input) in scene.inputs_of(decoder).iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("genuine-{number}")), input).unwrap();
    }
    (decoder, scene)
}

libfuzzer_sys::fuzz_target!(init: TARGET.with(|_| ()), |bytes: &[u8]| {
    TARGET.with_borrow_mut(|(decoder, scene)| decoder(scene, bytes));
});
