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
    // A program of another format, such as a 32-bit one, keeps the stack that it has.
    let Some(image) = with_stack_size(fs::read(program)?, bytes) else { return Ok(()) };
    fs::write(program, image)?;
    if cfg!(target_os = "macos") {
        sign_again(program)?;
    }
    Ok(())
}

/// The linker's signature is of the file before our edit, and macOS would refuse to run it.
fn sign_again(program: &Path) -> io::Result<()> {
    let output = Command::new("codesign").args(["--force", "--sign", "-"]).arg(program).output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    Ok(())
}

/// The program with its stack size changed, or `None` if it is not a 64-bit PE or Mach-O file.
fn with_stack_size(mut image: Vec<u8>, bytes: u64) -> Option<Vec<u8>> {
    if let Some(offset) = stack_offset_in_pe(&image) {
        write_u64(&mut image, offset, bytes)?;
    } else {
        let offset = stack_offset_in_mach_o(&image)?;
        write_u64(&mut image, offset, bytes.min(MAX_MACOS_STACK))?;
    }
    Some(image)
}

/// The offset of `SizeOfStackReserve`, which is in the optional header.
fn stack_offset_in_pe(image: &[u8]) -> Option<usize> {
    const POINTER_TO_SIGNATURE: usize = 0x3C;
    const SIGNATURE_AND_FILE_HEADER_SIZE: usize = 24;
    const MAGIC_64: usize = 0x20B;
    const STACK_RESERVE_FIELD: usize = 72;

    if !image.starts_with(b"MZ") {
        return None;
    }
    let optional_header = read_u32(image, POINTER_TO_SIGNATURE)? + SIGNATURE_AND_FILE_HEADER_SIZE;
    let magic = read_u32(image, optional_header)? & 0xFFFF;
    (magic == MAGIC_64).then_some(optional_header + STACK_RESERVE_FIELD)
}

/// The offset of `stacksize`, which is in the load command `LC_MAIN`.
fn stack_offset_in_mach_o(image: &[u8]) -> Option<usize> {
    const MAGIC_64: usize = 0xFEED_FACF;
    const COMMAND_COUNT_FIELD: usize = 16;
    const HEADER_SIZE: usize = 32;
    const LC_MAIN: usize = 0x8000_0028;
    const COMMAND_SIZE_FIELD: usize = 4;
    const STACK_SIZE_FIELD: usize = 16;

    if read_u32(image, 0)? != MAGIC_64 {
        return None;
    }
    let mut command = HEADER_SIZE;
    for _ in 0..read_u32(image, COMMAND_COUNT_FIELD)? {
        if read_u32(image, command)? == LC_MAIN {
            return Some(command + STACK_SIZE_FIELD);
        }
        command += read_u32(image, command + COMMAND_SIZE_FIELD)?;
    }
    None
}

fn read_u32(image: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*image.get(offset..)?.first_chunk()?) as usize)
}

fn write_u64(image: &mut [u8], offset: usize, value: u64) -> Option<()> {
    *image.get_mut(offset..)?.first_chunk_mut()? = value.to_le_bytes();
    Some(())
}

/// The files are put together field by field, so that the tests share no offset with the code.
#[cfg(test)]
mod tests {
    use super::with_stack_size;

    const MB: u64 = 1 << 20;

    fn pe(magic: u16, stack_reserve: u64) -> Vec<u8> {
        let mut image = b"MZ".to_vec();
        image.extend([0x11; 58]); // The rest of the DOS header, but for its last field:
        image.extend(128_u32.to_le_bytes()); // where the signature is.
        image.resize(128, 0x22); // The DOS program.
        image.extend(b"PE\0\0");
        image.extend([0x33; 20]); // The file header.
        image.extend(magic.to_le_bytes());
        image.extend([0x44; 2 + 5 * 4]); // From the linker's version to `BaseOfCode`.
        image.extend([0x55; 8 + 2 * 4 + 6 * 2 + 4 * 4 + 2 * 2]); // `ImageBase` to `DllCharacteristics`.
        image.extend(stack_reserve.to_le_bytes());
        image.extend(4096_u64.to_le_bytes()); // `SizeOfStackCommit`.
        image
    }

    fn mach_o(commands: &[Vec<u8>]) -> Vec<u8> {
        let body = commands.concat();
        // The magic number, ARM64, its subtype, "executable", the commands, flags, and padding.
        let header =
            [0xFEED_FACF, 0x0100_000C, 0, 2, commands.len() as u32, body.len() as u32, 0, 0];
        [header.map(u32::to_le_bytes).concat(), body].concat()
    }

    fn load_command(kind: u32, fields: &[u64]) -> Vec<u8> {
        let size = 8 + 8 * fields.len() as u32;
        let mut command = [kind, size].map(u32::to_le_bytes).concat();
        command.extend(fields.iter().flat_map(|field| field.to_le_bytes()));
        command
    }

    fn mach_o_program(stack_size: u64) -> Vec<u8> {
        // The segment's fields look like `LC_MAIN`, but they are not the start of a command.
        let segment = load_command(0x19, &[0x8000_0028; 8]);
        let main = load_command(0x8000_0028, &[0x4000, stack_size]);
        let uuid = load_command(0x1B, &[1, 2]);
        mach_o(&[segment, main, uuid])
    }

    #[test]
    fn only_the_stack_size_of_a_pe_file_changes() {
        assert_eq!(with_stack_size(pe(0x20B, MB), 8192 * MB), Some(pe(0x20B, 8192 * MB)));
    }

    #[test]
    fn only_the_stack_size_of_a_mach_o_file_changes() {
        assert_eq!(with_stack_size(mach_o_program(0), 256 * MB), Some(mach_o_program(256 * MB)));
    }

    #[test]
    fn a_mach_o_file_gets_no_more_than_macos_allows() {
        assert_eq!(with_stack_size(mach_o_program(0), 2048 * MB), Some(mach_o_program(512 * MB)));
    }

    #[test]
    fn other_files_are_left_alone() {
        let pe_32_bit = pe(0x10B, MB);
        let mut mach_o_32_bit = mach_o_program(0);
        mach_o_32_bit[0] = 0xCE;
        let mut library = mach_o(&[load_command(0x1B, &[1, 2])]);
        library.extend(load_command(0x8000_0028, &[0, 0])); // Data, after the last command.
        for image in [pe_32_bit, mach_o_32_bit, library, b"\x7FELF".repeat(64)] {
            assert_eq!(with_stack_size(image, MB), None);
        }
    }

    #[test]
    fn a_file_that_ends_before_the_stack_size_is_left_alone() {
        for (image, bytes_after_stack_size) in [(pe(0x20B, MB), 8), (mach_o_program(0), 24)] {
            for length in 0..image.len() - bytes_after_stack_size {
                assert_eq!(with_stack_size(image[..length].to_vec(), MB), None, "{length} bytes");
            }
        }
    }
}
