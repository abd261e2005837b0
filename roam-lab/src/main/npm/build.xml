<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by the profile "assets". Once jsPsych is there, a rebuild needs neither npm nor a network. -->
<project default="fetch" basedir=".">
  <uptodate property="fetched" srcfile="package-lock.json" targetfile="${bundle}"/>
  <condition property="npm" value="npm.cmd" else="npm">
    <os family="windows"/>
  </condition>

  <target name="fetch" unless="fetched">
    <copy todir="${work}">
      <fileset dir="." includes="package*.json"/>
    </copy>
    <exec executable="${npm}" dir="${work}" failifexecutionfails="false" resultproperty="status">
      <arg line="ci --ignore-scripts --no-audit --no-fund --prefer-offline"/>
    </exec>
    <fail unless="status">roam serve needs npm once, to fetch jsPsych, and npm is not on the PATH. Install Node.js (https://nodejs.org), or use a built package of Roam.</fail>
    <fail message="npm could not fetch jsPsych, which roam serve needs. Check the network and try again.">
      <condition>
        <isfailure code="${status}"/>
      </condition>
    </fail>
    <!-- Its licence asks that the notice travel with every copy, and the npm package has none. -->
    <concat destfile="${bundle}" binary="true">
      <filelist dir="." files="notice.js"/>
      <filelist dir="${work}" files="node_modules/jspsych/dist/index.browser.min.js"/>
    </concat>
  </target>
</project>
