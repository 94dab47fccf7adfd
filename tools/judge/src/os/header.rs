//! The size of the main thread's stack, where a linker writes it into a program's header.
//!
//! Windows has it nowhere else, and macOS lets a parent raise it only to 64 MB. Changing it in the
//! file does what a linker's flag would, for any linker and with no rebuild when a limit changes.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

/// Whether [`set_stack_in_file`] has anything to do on this system.
pub const HAS_STACK_IN_FILE: bool = cfg!(any(windows, target_os = "macos"));
/// The most that Apple's linker allows on ARM.
const MAX_MACOS_STACK: u64 = 512 << 20;

/// Gives a program that we have built this much stack, on a system that looks for that in the file.
pub fn set_stack_in_file(program: &Path, bytes: u64) -> io::Result<()> {
    if !HAS_STACK_IN_FILE {
        return Ok(());
    }
    let mut image = fs::read(program)?;
    let (at, bytes) = match (place_in_pe(&image), place_in_mach_o(&image)) {
        (Some(at), _) => (at, bytes),
        (_, Some(at)) => (at, bytes.min(MAX_MACOS_STACK)),
        // A program for 32 bits, say, keeps what it has.
        _ => return Ok(()),
    };
    image.splice(at..at + 8, bytes.to_le_bytes());
    fs::write(program, image)?;
    if cfg!(target_os = "macos") {
        // The linker has signed the file as it was.
        let signed =
            Command::new("codesign").args(["--force", "--sign", "-"]).arg(program).output()?;
        if !signed.status.success() {
            return Err(io::Error::other(String::from_utf8_lossy(&signed.stderr)));
        }
    }
    Ok(())
}

/// Of `SizeOfStackReserve`, in the optional header of a 64-bit program.
fn place_in_pe(image: &[u8]) -> Option<usize> {
    let optional = number_at(image, 0x3C).filter(|_| image.starts_with(b"MZ"))? + 24;
    (number_at(image, optional)? & 0xFFFF == 0x20B).then_some(optional + 72)
}

/// Of `stacksize`, in the command `LC_MAIN` of a 64-bit program.
fn place_in_mach_o(image: &[u8]) -> Option<usize> {
    const LC_MAIN: usize = 0x8000_0028;
    let count = number_at(image, 16).filter(|_| number_at(image, 0) == Some(0xFEED_FACF))?;
    let commands = std::iter::successors(Some(32), |&at| Some(at + number_at(image, at + 4)?));
    commands.take(count).find(|&at| number_at(image, at) == Some(LC_MAIN)).map(|at| at + 16)
}

fn number_at(image: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*image.get(at..)?.first_chunk()?) as usize)
}
