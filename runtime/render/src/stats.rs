//! What a frame has asked of the device.

/// Over all passes, shadows too. The sky and each pass over the whole picture is a draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub pipeline_switches: usize,
    /// Things in view, or in the view of a light. One that is merged with others is not counted
    /// apart.
    pub objects: usize,
    pub instances: usize,
    pub triangles: usize,
    pub vertices: usize,
    /// Distinct images on the device.
    pub images: usize,
}

impl std::ops::AddAssign for DrawStats {
    fn add_assign(&mut self, other: DrawStats) {
        self.draw_calls += other.draw_calls;
        self.pipeline_switches += other.pipeline_switches;
        self.objects += other.objects;
        self.instances += other.instances;
        self.triangles += other.triangles;
        self.vertices += other.vertices;
        self.images = self.images.max(other.images);
    }
}

impl DrawStats {
    /// Each figure of a frame, with its name.
    pub fn named(&self) -> [(&'static str, usize); 6] {
        [
            ("draw_calls", self.draw_calls),
            ("pipeline_switches", self.pipeline_switches),
            ("objects", self.objects),
            ("instances", self.instances),
            ("triangles", self.triangles),
            ("vertices", self.vertices),
        ]
    }
}

/// In bytes on the device, before whatever its driver adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub meshes: u64,
    pub textures: u64,
    /// Lightmaps, probes and lamps.
    pub lights: u64,
    pub shadows: u64,
    /// The depths, samples and buffers that pictures are drawn with.
    pub targets: u64,
    /// What is written in each frame.
    pub instances: u64,
}

impl Memory {
    pub fn named(&self) -> [(&'static str, u64); 6] {
        [
            ("meshes", self.meshes),
            ("textures", self.textures),
            ("lights", self.lights),
            ("shadows", self.shadows),
            ("targets", self.targets),
            ("instances", self.instances),
        ]
    }
}
