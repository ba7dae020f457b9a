//! A mapped safetensors file.

use std::borrow::Cow;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use memmap2::Mmap;
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};

use crate::{Error, Result};

pub(crate) struct Weights {
    path: PathBuf,
    map: Mmap,
    data_start: usize,
    tensors: Metadata,
}

impl Weights {
    #[allow(unsafe_code)]
    pub fn open(path: &Path) -> Result<Weights> {
        // SAFETY: the hub's cache never changes a file in place, and nor does anything here.
        let map = File::open(path)
            .and_then(|file| unsafe { Mmap::map(&file) })
            .map_err(|error| Error::file(path, error))?;
        let (header, tensors) = SafeTensors::read_metadata(&map).map_err(|error| {
            Error::file(
                path,
                format!("the file is damaged or cut short; delete it and try again ({error})"),
            )
        })?;
        Ok(Weights { path: path.to_owned(), map, data_start: size_of::<u64>() + header, tensors })
    }

    /// Some rows of a matrix with `width` columns. A vector is one row.
    pub fn rows(&self, name: &str, rows: Range<usize>, width: usize) -> Result<Cow<'_, [f32]>> {
        let refuse = |cause| Error::file(&self.path, format!("the tensor {name} {cause}"));
        let tensor = self.tensors.info(name).ok_or_else(|| refuse("is missing"))?;
        let row_bytes = width * tensor.dtype.bitsize() / 8;
        let data = &self.map[self.data_start..][tensor.data_offsets.0..tensor.data_offsets.1];
        let bytes = data
            .get(rows.start * row_bytes..rows.end * row_bytes)
            .filter(|_| tensor.shape.last() == Some(&width));
        let bytes =
            bytes.ok_or_else(|| refuse("does not have the shape that the other files imply"))?;
        let halves = || bytemuck::pod_collect_to_vec::<u8, u16>(bytes);
        match tensor.dtype {
            Dtype::F32 => Ok(bytemuck::try_cast_slice(bytes)
                .map_or_else(|_| bytemuck::pod_collect_to_vec(bytes).into(), Cow::Borrowed)),
            Dtype::F16 => Ok(half::slice::HalfBitsSliceExt::reinterpret_cast::<f16>(&halves()[..])
                .to_f32_vec()
                .into()),
            Dtype::BF16 => {
                Ok(half::slice::HalfBitsSliceExt::reinterpret_cast::<bf16>(&halves()[..])
                    .to_f32_vec()
                    .into())
            }
            _ => Err(refuse("is not of floating-point numbers")),
        }
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.rows(name, 0..1, length).map(Cow::into_owned)
    }
}
