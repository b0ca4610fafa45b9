/** A recorder for CSV and Parquet, and parameter sweeps. */
@SuppressWarnings("requires-automatic") // Hardwood names its module in its manifest.
module dev.gatun.experiment {
  requires transitive dev.gatun.query;
  requires dev.hardwood.core;
  requires jdk.management;
  requires org.apache.commons.codec;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires org.apache.commons.text;

  exports dev.gatun.experiment;
  exports dev.gatun.experiment.error;
  exports dev.gatun.experiment.table;
}
